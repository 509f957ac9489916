"""Views or points become a vector. Every model is a folder of ONNX graphs and a card."""

from shapeseek.encoders.card import ModelCard
from shapeseek.encoders.encoding import Details, Encoding, Kind, Prepared, l2_normalise
from shapeseek.encoders.loading import load_model
from shapeseek.encoders.model import Model
from shapeseek.encoders.preprocessing import Preprocessing

__all__ = [
    "Details",
    "Encoding",
    "Kind",
    "Model",
    "ModelCard",
    "Prepared",
    "Preprocessing",
    "l2_normalise",
    "load_model",
]
