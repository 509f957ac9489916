"""The default model: DINOv2-small, built from its published weights on first use."""
