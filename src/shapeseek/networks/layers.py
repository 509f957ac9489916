"""The fully connected layer that several networks share."""

from torch import Tensor, nn
from torch.nn import functional


class Dense(nn.Module):
    """Linear, BatchNorm and LeakyReLU along the last axis: (..., C) -> (..., out_channels)."""

    def __init__(self, channels: int, out_channels: int) -> None:
        super().__init__()
        self.linear = nn.Linear(channels, out_channels, bias=False)
        self.norm = nn.BatchNorm1d(out_channels)

    def forward(self, inputs: Tensor) -> Tensor:
        outputs = self.linear(inputs)
        return functional.leaky_relu(self.norm(outputs.flatten(0, -2)), 0.2).reshape_as(outputs)
