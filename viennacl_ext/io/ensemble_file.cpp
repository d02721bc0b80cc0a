#include "viennacl_ext/io/ensemble_file.hpp"

#include <algorithm>

#include "viennacl_ext/graph/adjacency.hpp"
#include "viennacl_ext/io/numbering.hpp"
#include "viennacl_ext/io/numbers.hpp"
#include "viennacl_ext/io/parallel.hpp"
#include "viennacl_ext/io/table.hpp"

namespace viennacl::ext::io {

ensemble_file parse_ensemble(std::string_view bytes, const std::string& name,
                             const table_options& options) {
  const table file(bytes, name, options);
  const column_list points = file.chosen().empty() ? file.data_columns() : file.chosen();
  const bool has_names = !file.columns_named(std::not_fn(is_number)).empty();
  if (has_names && !file.header_is_comment() && options.header == header_row::detect &&
      file.chosen().empty()) {
    file.fail(
        "the header could name the points or the labellings. Each labelling must be a row; if it "
        "is, say so with --header");
  }
  column_data rows = file.read({{{cell_kind::whole, points}}});
  if (rows.rows == 0) throw file_error(name + " has no labellings");
  return {rows.rows, points.size(), std::move(rows.groups[0].integers),
          file.uses({{"points", points}})};
}

void require_pairs_fit(const ensemble_file& ensemble) {
  if (ensemble.points * ensemble.points / 2 <= graphs::largest_size) return;
  std::vector<std::size_t> pairs(ensemble.labellings);
  for_each_in_parallel(ensemble.labellings, [&](std::size_t row) {
    numbering<std::int64_t> clusters;
    std::vector<std::size_t> sizes(ensemble.points);
    std::size_t together = 0;
    for (const std::int64_t label :
         std::span(ensemble.labels).subspan(row * ensemble.points, ensemble.points)) {
      if (label >= 0) together += sizes[clusters.number_of(label)]++;
    }
    pairs[row] = together;
  });
  if (const std::size_t most = std::ranges::max(pairs); most > graphs::largest_size) {
    throw shape_error(runtime::concat("consensus: one labelling puts ", most,
                                      " pairs of points together, but a graph has at most ",
                                      graphs::largest_size, " entries"));
  }
}

}  // namespace viennacl::ext::io
