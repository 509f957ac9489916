import numpy as np
from sklearn.manifold import TSNE, trustworthiness

from shapeseek.evaluation.tsne import tsne


def test_it_keeps_neighbours_as_well_as_scikit_learn():
    rng = np.random.default_rng(0)
    vectors = rng.normal(size=(6, 20)).repeat(25, 0) + rng.normal(0, 0.6, (150, 20))
    reference = TSNE(perplexity=20, init="random", random_state=0).fit_transform(vectors)
    assert trustworthiness(vectors, tsne(vectors, 20)) > trustworthiness(vectors, reference) - 0.01
