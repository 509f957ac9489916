"""Edge convolution (Wang et al., "Dynamic Graph CNN for Learning on Point Clouds", 2019).

PCNN's PatchConv and DGCNN are both built from it.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional


def nearest_neighbours(nodes: Tensor, count: int) -> Tensor:
    """The nearest nodes of the same shape, itself included: (B, N, C) -> indices (B, N, K)."""
    # Half precision cannot tell near neighbours apart.
    with torch.no_grad(), torch.autocast(nodes.device.type, enabled=False):
        nodes = nodes.float()
        nodes = nodes - nodes.mean(dim=1, keepdim=True)
        # Minus half the squared distance, without the term that is constant along a row.
        nearness = nodes @ nodes.transpose(1, 2) - 0.5 * nodes.square().sum(dim=2)[:, None]
        return nearness.topk(min(count, int(nodes.shape[1])), dim=2, sorted=False).indices


class EdgeConv(nn.Module):
    """x'_i = max over neighbours j of LeakyReLU(BatchNorm(W [x_i, x_j - x_i])).

    The N x K edges are never multiplied out. W is linear, so an edge is own_i + other_j, two
    products for each node; the batch statistics of the edges follow from sums over nodes; and
    LeakyReLU is increasing, so the maximum can be taken before it. The result and its gradients
    equal the literal form's, for 1/K of the multiplications.
    """

    def __init__(self, channels: int, out_channels: int) -> None:
        super().__init__()
        self.linear = nn.Linear(2 * channels, out_channels, bias=False)
        self.norm = nn.BatchNorm1d(out_channels)

    def forward(self, nodes: Tensor, neighbours: Tensor) -> Tensor:
        """Nodes (B, N, C) and indices (B, N, K) -> (B, N, out_channels)."""
        batch, count, _ = nodes.shape
        first_rows = torch.arange(batch, device=nodes.device) * count
        rows = (neighbours + first_rows[:, None, None]).flatten(0, 1)
        on_node, on_difference = self.linear.weight.chunk(2, dim=1)
        own = functional.linear(nodes.flatten(0, 1), on_node - on_difference).float()
        other = functional.linear(nodes.flatten(0, 1), on_difference).float()

        mean, variance = self._statistics(own, other, rows)
        scale = self.norm.weight * torch.rsqrt(variance + self.norm.eps)
        # The scale goes in before the maximum because it may be negative.
        largest = _largest(other * scale, rows)
        edges = torch.addcmul(largest, own, scale) + (self.norm.bias - mean * scale)
        return functional.leaky_relu(edges, 0.2).reshape(batch, count, -1)

    def _statistics(self, own: Tensor, other: Tensor, rows: Tensor) -> tuple[Tensor, Tensor]:
        """The mean and variance (C,) of own[i] + other[j] over the edges, as BatchNorm has them."""
        norm = self.norm
        assert norm.running_mean is not None and norm.running_var is not None and norm.momentum
        if not self.training:
            return norm.running_mean, norm.running_var

        edges = rows.numel()
        with torch.autocast(own.device.type, enabled=False):
            share = torch.bincount(rows.flatten(), minlength=len(other)).float() / edges
            own_mean, other_mean = own.mean(dim=0), share @ other
            own, other = own - own_mean, other - other_mean
            around = _mean(other, rows)
            variance = (own * own.add(around, alpha=2)).mean(dim=0) + share @ (other * other)
        mean = own_mean + other_mean
        with torch.no_grad():
            norm.running_mean.lerp_(mean, norm.momentum)
            norm.running_var.lerp_(variance * edges / (edges - 1), norm.momentum)
        return mean, variance


def _mean(values: Tensor, rows: Tensor) -> Tensor:
    """Each channel's mean over a node's neighbours: (N, C), (N, K) -> (N, C)."""
    if values.is_mps:  # older releases of PyTorch have no embedding_bag there
        return functional.embedding(rows, values).mean(dim=1)
    return functional.embedding_bag(rows, values, mode="mean")


def _largest(values: Tensor, rows: Tensor) -> Tensor:
    """Each channel's maximum over a node's neighbours: (N, C), (N, K) -> (N, C)."""
    if torch.jit.is_tracing():
        return functional.embedding(rows, values).amax(dim=1)
    # Only the winners get a gradient, so find them first and keep nothing of size N x K x C.
    # A CPU does that fastest in pieces that fit its cache.
    piece = 1 + 2**18 // (rows.shape[1] * values.shape[1]) if values.is_cpu else len(rows)
    winners = [_winners(values.detach(), some) for some in rows.split(piece)]
    return values.gather(0, torch.cat(winners))


def _winners(values: Tensor, rows: Tensor) -> Tensor:
    """(N, C), (M, K) -> the row (M, C) of each maximum. Pooling is far quicker than argmax."""
    gathered = functional.embedding(rows, values)[:, None].permute(0, 3, 1, 2)
    _, places = functional.max_pool2d(gathered, (1, rows.shape[1]), return_indices=True)
    return rows.gather(1, places.flatten(1))
