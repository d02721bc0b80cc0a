"""Elephant's OpenCL backend. It needs: pip install elephant pyopencl jinja2 scikit-learn"""

import os
from functools import partial

import numpy as np
import pyopencl
from elephant.asset import asset
from peers import Setting, Way

# Elephant has no switch for its progress bars, and TQDM_DISABLE is too late once another peer has
# imported tqdm.
asset.tqdm = partial(asset.tqdm, disable=True)


def ways(work: str, setting: Setting) -> list[Way]:
    # Its enumeration cannot finish the larger filter, and it takes OpenCL's default device.
    if work != "joint_tail/400/(11,3)/3":
        return []
    if pyopencl.create_some_context(interactive=False).devices[0].name != setting.device:
        return []
    os.environ.update(ELEPHANT_USE_CUDA="0", ELEPHANT_USE_OPENCL="1")
    analysis = asset.ASSET.__new__(asset.ASSET)  # The method needs nothing of its object.
    analysis.verbose = False
    pmat = np.random.default_rng(1).random((400, 400))
    call = partial(analysis.joint_probability_matrix, pmat, (11, 3), 3, precision="double")
    return [Way("elephant", call)]
