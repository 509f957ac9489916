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
        if self.training:
            # A plain mean over the first batches: the statistics' arbitrary starting values would
            # otherwise outlast a short run on a small data set.
            self.norm.momentum = max(0.1, 1 / (1 + int(self.norm.num_batches_tracked or 0)))
        outputs = self.linear(inputs)
        return functional.leaky_relu(self.norm(outputs.flatten(0, -2)), 0.2).reshape_as(outputs)
