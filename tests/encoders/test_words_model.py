"""The graphs of the model for words, against the reference implementation."""

import numpy as np
import pytest
from PIL import Image

from shapeseek.demo.parts import gear, mug
from shapeseek.encoders import l2_normalise
from shapeseek.encoders.siglip.inputs import SIZE, patches, shape_views, square
from shapeseek.encoders.siglip.model import BuiltInSiglip
from shapeseek.encoders.siglip.weights import TOKENIZER, WEIGHTS
from shapeseek.render import portrait, portrait_camera
from shapeseek.render.sketches import is_line_drawing, scribble

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")


@pytest.fixture(scope="module")
def model():
    return BuiltInSiglip()


@pytest.fixture(scope="module")
def reference():
    loaded = transformers.SiglipModel.from_pretrained(
        WEIGHTS.path().parent, config=transformers.SiglipConfig()
    )
    return loaded.eval().requires_grad_(False)


def seen_by(reference, image):
    pixels = torch.tensor(square(image) / 127.5 - 1).float().permute(2, 0, 1)[None]
    return l2_normalise(reference.vision_model(pixels).pooler_output[0].numpy())


def test_pictures_and_views_agree_with_the_reference(model, reference):
    from matplotlib.cbook import get_sample_data

    photo = Image.open(get_sample_data("grace_hopper.jpg"))
    assert model.of_pictures([patches(square(photo))]) @ seen_by(reference, photo) > 0.99
    for shape in (mug(30, 40, 90), gear(12, 8)):
        view = portrait(shape, SIZE, camera=portrait_camera(shape))
        assert model.of_views(shape_views(shape, "z")[:1]) @ seen_by(reference, view) > 0.97


@pytest.mark.parametrize("phrase", ["dragon", "A hex NUT, size M6!", "Träger"])
def test_words_agree_with_the_reference(model, reference, phrase):
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_file=str(TOKENIZER.path()), pad_token="</s>"
    )
    ids = tokenizer(phrase, padding="max_length", max_length=64, return_tensors="pt").input_ids
    expected = l2_normalise(reference.text_model(ids).pooler_output[0].numpy())
    assert model.of_words(phrase) @ expected > 0.99


def test_a_line_drawing_is_told_on_any_paper():
    drawing = scribble(np.random.default_rng(0), 400)
    pixels = np.asarray(drawing, float)
    dim = (0.7 * pixels + 60) * np.linspace(0.7, 1, 400)[:, None]
    for one in (pixels, dim, 255 - pixels):
        assert is_line_drawing(Image.fromarray(one.astype(np.uint8)))
    assert not is_line_drawing(Image.fromarray(square(portrait(mug(30, 40, 90), 400))))
    assert not is_line_drawing(Image.new("RGB", (1, 900), "white"))
