#include "viennacl_ext/io/ensemble_file.hpp"

#include "viennacl_ext/io/graph_scanner.hpp"
#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::io {

using runtime::concat;

ensemble_file parse_ensemble(std::string_view text, const std::string& name) {
  graph_scanner lines(text, name, "#%", graph_scanner::separators::blanks_or_commas);
  ensemble_file ensemble;
  for (; lines.next_line(); ++ensemble.labellings) {
    const std::size_t before = ensemble.labels.size();
    while (lines.has_field()) ensemble.labels.push_back(lines.integer("an integer label"));
    const std::size_t points = ensemble.labels.size() - before;
    if (ensemble.labellings > 0 && points != ensemble.points) {
      lines.fail(
          concat("this labelling has ", points, " points, but the first has ", ensemble.points));
    }
    ensemble.points = points;
  }
  if (ensemble.labellings == 0) throw file_error(name + " has no labellings");
  return ensemble;
}

}  // namespace viennacl::ext::io
