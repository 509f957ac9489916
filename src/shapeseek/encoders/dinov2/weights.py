"""DINOv2-small's published weights."""

from shapeseek.encoders.pinned import PinnedFile

WEIGHTS = PinnedFile(
    "timm/vit_small_patch14_dinov2.lvd142m",
    "4610ca143709d58a633b6397a74412c2c3842454",
    "model.safetensors",
    "04d27f3400d059fc0cfd7d17dd1909a75bf3ea8fb3eeb48b97cb99e57ee20081",
)
