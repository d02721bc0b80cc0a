#pragma once

#include "viennacl_ext/bayesopt/model.hpp"

namespace viennacl::ext::bayesopt {

struct found_set {
  table points;
  double improvement, standard_error, jitter;
};

/// The q points of the unit cube that, with the pending ones, promise most improvement on `best`.
/// Of the options it takes q, the seed and the effort.
found_set search_unit_cube(const device_model& process, const table& pending, double best,
                           const suggest_options& options);

/// Throws if the search cannot fit in main memory.
void require_room_for_search(std::size_t dimensions, const suggest_options& options);

}  // namespace viennacl::ext::bayesopt
