import pytest
import torch

from shapeseek.errors import ShapeseekError
from shapeseek.training import load_recipe, train
from shapeseek.training.heads import head_maker
from shapeseek.training.recipe import recipe_names


@pytest.mark.parametrize("name", recipe_names())
def test_every_built_in_recipe_makes_its_head(name):
    with torch.device("meta"):
        head = head_maker(load_recipe(name))(8_644, 5)  # the features of dinov2-pair, the widest
    assert head.classifier.out_features == 5


def test_pcnn_has_the_papers_settings():
    recipe = load_recipe("pcnn")
    schedule = recipe.training
    assert (schedule.epochs, schedule.batch_size) == (30, 16)
    assert (schedule.learning_rate, schedule.clip) == (4e-5, 0.01)
    assert (recipe.backbone.tune, recipe.data.validation) == ("all", 0)


def test_our_recipes_take_any_pose_and_the_papers_keep_their_ring():
    any_pose = {name for name in recipe_names() if load_recipe(name).views.cameras == "principal"}
    assert any_pose == {"quick", "thorough"}


def test_epochs_apply_to_every_stage():
    recipe = load_recipe("cross-modal").with_epochs(2)
    assert [part.training.epochs for part in (recipe, recipe.points, recipe.joint)] == [2, 2, 2]


def test_another_head_does_not_inherit_options():
    recipe = load_recipe("deepccfv-cpu")
    assert recipe.changed(head={"drop": "views"}).head.model_extra["width"] == 1024
    assert recipe.changed(head={"name": "mvcnn"}).head.model_extra == {}


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("[training]\nepoch = 3", r"training\.epoch: no such key"),
        ("[training]\nepochs = 0", r"training\.epochs: .*greater than 0"),
        ("[training]\nlearning_rate = nan", r"training\.learning_rate"),
        ("[head]\nname = 'pcnn'\nview_loss = 'all'", r"head\.view_loss: .*'weighted'"),
        ("[head]\nwidht = 3", r"head\.widht: no such key"),
        ("[head]\nname = 'deepccfv'\nwidth = 0", r"head\.width: .*greater than 0"),
        ("extends = 'quick'\nhead.members = [400]", "has only 384 features"),
        ("extends = 'quick'\nhead.patches = [25, 384]", r"head\.patches: .*only 384 features"),
        ("[head]\nname = 'gvcnn'", "must be one of mvcnn"),
        ("[backbone]\ntune = 'all'", "this backbone is frozen"),
        ("extends = 'thorough'\nviews.size = 224", "has its own size"),
        ("[backbone]\nname = 'resnet35'", "timm has no model"),
        ("extends = 'slow'", "no recipe slow; .*quick"),
        ("epochs 3", "not UTF-8 TOML"),
        ("# to do", "it is empty"),
    ],
)
def test_a_mistake_is_named(text, complaint, data, tmp_path):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(ShapeseekError, match=complaint):
        train(data, tmp_path / "mine.toml", tmp_path / "model")
