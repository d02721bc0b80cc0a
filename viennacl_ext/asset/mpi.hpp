#pragma once

#include <mpi.h>

#include <algorithm>
#include <vector>

#include "viennacl_ext/asset/options.hpp"
#include "viennacl_ext/bridge/context.hpp"

/// Surrogates over MPI ranks. Link viennacl_ext::mpi, and initialise MPI first. Every rank must
/// make these calls, and then analyse the same trains with the same options.
namespace viennacl::ext::asset {

/// For monte_carlo_options::processes.
inline process_group ranks_of(MPI_Comm communicator) {
  int rank = 0;
  int size = 1;
  MPI_Comm_rank(communicator, &rank);
  MPI_Comm_size(communicator, &size);
  const auto add_up = [communicator](std::span<std::uint32_t> counts) {
    constexpr std::size_t most = 1 << 24;  // MPI counts in an int, and buffers what it adds.
    for (std::size_t first = 0; first < counts.size(); first += most) {
      MPI_Allreduce(MPI_IN_PLACE, &counts[first],
                    static_cast<int>(std::min(most, counts.size() - first)), MPI_UINT32_T, MPI_SUM,
                    communicator);
    }
  };
  return {static_cast<std::size_t>(rank), static_cast<std::size_t>(size), add_up};
}

/// Deals out, among the ranks of each machine, its devices of the same kind and platform as
/// `model`.
inline const device& use_device_of_rank(MPI_Comm communicator,
                                        const device& model = find_device("")) {
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(communicator, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  const std::size_t rank = ranks_of(machine).rank;
  MPI_Comm_free(&machine);
  std::vector<device> alike{model};
  std::ranges::copy_if(devices(), std::back_inserter(alike), [&](const device& each) {
    return each != model && each.kind == model.kind && each.platform == model.platform;
  });
  return use_device(alike[rank % alike.size()]);
}

}  // namespace viennacl::ext::asset
