"""DINOv2's published weights: small, which the default model has, and base."""

from shapeseek.encoders.pinned import PinnedFile

WEIGHTS = PinnedFile(
    "timm/vit_small_patch14_dinov2.lvd142m",
    "4610ca143709d58a633b6397a74412c2c3842454",
    "model.safetensors",
    "04d27f3400d059fc0cfd7d17dd1909a75bf3ea8fb3eeb48b97cb99e57ee20081",
)
BASE_WEIGHTS = PinnedFile(
    "timm/vit_base_patch14_dinov2.lvd142m",
    "4685c99dabffe5affac90bd99dbffd25801ae58d",
    "model.safetensors",
    "55cbb5d887b336d430e649c277b85a1429e724871f9d02ac16203235886d8c7b",
    "dinov2-base",
)
