import pytest
import torch
from torch.testing import assert_close

from shapeseek.networks.backbone import make_backbone, split_last_stage
from shapeseek.networks.deepccfv import DeepCCFV
from shapeseek.networks.multi_view import MultiView


@pytest.mark.parametrize(
    ("name", "channels"),
    [("resnet34", 512), ("resnet50", 2048), ("vgg11_bn", 512), ("test_vit", 64)],
)
def test_the_papers_backbones_and_a_transformer_train_under_a_head(name, channels):
    network = MultiView(make_backbone(name, 32), DeepCCFV(channels, 2, width=64))
    views = torch.randint(256, (2, 2, 32, 32), dtype=torch.uint8)
    network.loss(views, torch.tensor([0, 1])).backward()
    assert next(network.backbone.parameters()).grad.abs().sum() > 0


@pytest.mark.parametrize("name", ["test_resnet", "test_efficientnet"])
def test_a_backbone_cut_before_its_last_stage_computes_the_same(name):
    backbone = make_backbone(name, 64).eval()
    if name == "test_efficientnet":
        with pytest.raises(ValueError, match="cannot be cut"):
            split_last_stage(backbone)
        return
    early, late = split_last_stage(backbone)
    views = torch.randint(256, (2, 64, 64), dtype=torch.uint8)
    assert early(views).shape[2:] == (4, 4)
    assert_close(late(early(views)), backbone(views))


def test_a_transformers_last_stage_is_the_last_third_of_its_blocks():
    early, late = split_last_stage(make_backbone("test_vit", 32))  # six blocks
    late(torch.randint(256, (2, 32, 32), dtype=torch.uint8)).sum().backward()
    learning = [name for name, weight in late.named_parameters() if weight.grad is not None]
    assert early is None
    assert {name.split("blocks.")[1][0] for name in learning} == {"4", "5"}
