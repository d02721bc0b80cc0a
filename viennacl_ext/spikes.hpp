#pragma once

// Thresholding, refractoriness, reset and recording for spiking neurons.
#include "viennacl_ext/primitives.hpp"
#include "viennacl_ext/spikes/monitor.hpp"
#include "viennacl_ext/spikes/population.hpp"
#include "viennacl_ext/spikes/thresholder.hpp"
