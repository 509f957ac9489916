"""Views or points become a vector. Every model is a folder of ONNX graphs and a card."""

from shapeseek.encoders.card import ModelCard
from shapeseek.encoders.encoding import Encoding, Prepared, pack_details, unpack_details
from shapeseek.encoders.model import Model, load_model
from shapeseek.encoders.preparing import prepare, prepare_pictures

__all__ = [
    "Encoding",
    "Model",
    "ModelCard",
    "Prepared",
    "load_model",
    "pack_details",
    "prepare",
    "prepare_pictures",
    "unpack_details",
]
