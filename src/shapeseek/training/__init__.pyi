from .recipe import Recipe as Recipe
from .recipe import load_recipe as load_recipe
from .run import Trained as Trained
from .run import train as train
