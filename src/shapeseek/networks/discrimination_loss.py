"""The discrimination loss (PCNN, section 3.4): classify the shape, and each of its views."""

from torch import Tensor
from torch.nn import functional


def average_view_loss(logits: Tensor, labels: Tensor) -> Tensor:
    """Equation 7, for view logits (B, V, classes) and labels (B,)."""
    return _view_losses(logits, labels).mean()


def weighted_view_loss(
    logits: Tensor, labels: Tensor, weights: Tensor, smoothing: float = 0
) -> Tensor:
    """Equation 8: a view with a small weight (B, V) is a hard one, and counts for more."""
    # Detached, or the network could lower the loss by moving weight instead of by classifying.
    emphasis = (2 / weights.shape[1] - weights.detach()).clamp(min=0)
    return (emphasis * _view_losses(logits, labels, smoothing)).sum(dim=1).mean()


def discrimination_loss(
    model_loss: Tensor, view_loss: Tensor, beta: float = 0.5, gamma: float = 0.5
) -> Tensor:
    """Equation 6."""
    return beta * model_loss + gamma * view_loss


def _view_losses(logits: Tensor, labels: Tensor, smoothing: float = 0) -> Tensor:
    """Each view's cross-entropy (B, V)."""
    each_view = labels[:, None].expand(-1, logits.shape[1])
    return functional.cross_entropy(
        logits.transpose(1, 2), each_view, reduction="none", label_smoothing=smoothing
    )
