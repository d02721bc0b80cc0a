#pragma once

/// ASSET: sequences of synchronous spikes that occur twice. See docs/asset.md.

#include "viennacl_ext/asset/analysis.hpp"
#include "viennacl_ext/asset/dithering.hpp"
#include "viennacl_ext/asset/entry_tails.hpp"
#include "viennacl_ext/asset/independent_neurons.hpp"
#include "viennacl_ext/asset/intersection.hpp"
#include "viennacl_ext/asset/joint_tail.hpp"
#include "viennacl_ext/asset/rates.hpp"
#include "viennacl_ext/asset/relabelling.hpp"
#include "viennacl_ext/asset/scores.hpp"
#include "viennacl_ext/asset/synfire.hpp"
#include "viennacl_ext/primitives.hpp"
#include "viennacl_ext/viennacl_ext.hpp"
