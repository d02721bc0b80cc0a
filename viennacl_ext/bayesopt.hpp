#pragma once

// Gaussian processes, expected improvement with its gradient, and the next experiments to run.
#include "viennacl_ext/bayesopt/gaussian_process.hpp"
#include "viennacl_ext/bayesopt/improvement.hpp"
#include "viennacl_ext/bayesopt/normal_table.hpp"
#include "viennacl_ext/bayesopt/suggest.hpp"
#include "viennacl_ext/viennacl_ext.hpp"
