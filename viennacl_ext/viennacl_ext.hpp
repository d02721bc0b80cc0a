#pragma once

// The core: devices, masks, expressions and Eigen. Each field has a header of its own.
#include "viennacl_ext/bridge/context.hpp"
#include "viennacl_ext/bridge/migration.hpp"
#include "viennacl_ext/eigen/compare.hpp"
#include "viennacl_ext/eigen/transfer.hpp"
#include "viennacl_ext/expr/expressions.hpp"
#include "viennacl_ext/runtime/device.hpp"
#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/statistics.hpp"
#include "viennacl_ext/runtime/work_group_limit.hpp"
