"""The model for words, photos and sketches: SigLIP, as int8 ONNX graphs."""
