#pragma once

#include <string>

#include "viennacl_ext/codegen/kernel_source.hpp"

namespace viennacl::ext::codegen {

/// One factor of a product over a tile and a run of z, computed once into a work-group's memory.
/// It is read in packets along whichever axis suits its operands, and zero outside the tile.
class product_panel {
 public:
  /// Of the factor that varies along `kept`, which is x or y.
  product_panel(const graph& values, const kernel_spec& spec, tile_axis kept);

  value_id factor() const { return factor_; }
  tile_axis lanes() const { return lanes_; }
  std::size_t entries(const tiling& form) const;

  /// The macros X_PANEL(x, z), an index, and X_PANEL_SIZE; or those for y.
  std::string macros(const tiling& form) const;
  /// The CPU form fills the panel at once.
  std::string fill(kernel_source& source) const;
  /// The GPU form fetches a run into registers, and puts it into the panel later.
  std::string declare_fetched(const tiling& form) const;
  std::string fetch(kernel_source& source) const;
  std::string put(const tiling& form) const;

 private:
  bool z_is_adjacent(const tiling& form) const;
  std::size_t pitch(const tiling& form) const;
  std::size_t fetches(const tiling& form) const;
  std::string name(std::string_view suffix) const;
  std::string macro(std::string_view suffix) const;
  std::string type(const tiling& form) const;
  std::string compute(kernel_source& source, const std::string& result, const std::string& z) const;
  std::string store(const tiling& form, const std::string& packet) const;
  std::string for_each_fetch(const tiling& form, const std::string& body) const;

  const graph& values_;
  tile_axis kept_;
  value_id factor_;
  tile_axis lanes_;
};

}  // namespace viennacl::ext::codegen
