"""SigLIP-base's published files."""

from shapeseek.encoders.pinned import PinnedFile
from shapeseek.encoders.siglip.model import HUB_MODEL, TOKENIZER_FILE

_REVISION = "7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed"
WEIGHTS, TOKENIZER = (
    PinnedFile(HUB_MODEL, _REVISION, name, sha256, folder="siglip")
    for name, sha256 in [
        ("model.safetensors", "2c63cb7d1f2e95ba501893cbb8faeb4ea9a3af295498d35097126228659c2af8"),
        (TOKENIZER_FILE, "c6e405cb7c670d56636a9402c81023a55bc6c3c53d89cf02b92f5c5005bfe920"),
    ]
)
