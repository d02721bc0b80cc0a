#include "viennacl_ext/codegen/body_writer.hpp"
#include "viennacl_ext/codegen/opencl_text.hpp"
#include "viennacl_ext/codegen/skeleton.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::codegen {
namespace {

using runtime::concat;

/// Writes the slots of skeletons/reduce.cl.
class reduce_writer {
 public:
  reduce_writer(const graph& values, const kernel_spec& spec, const tiling& form)
      : source_(values, spec, form),
        width_(form[spec.lanes].width),
        points_(unrolled_points(form)) {}

  std::string program() {
    const std::size_t result_width = source_.form.result_width;
    body_writer results(source_, phase::results, result_width);
    results.store_results({point{}});
    const auto reset = [&](value_id id) {
      return store_packet(1, identity(id), totals(id), "total");
    };
    const auto collect = [&](value_id id) {
      return add_to_total(id, 1, "total", partials(id) + "[partial]");
    };
    const auto fold = [&](value_id id) {
      return add_to_total(id, 1, "total", totals(id) + "[total + line * TOTALS_PITCH]");
    };
    const auto leave = [&](value_id id) {
      return store_packet(result_width, load_packet(result_width, totals(id), "total"),
                          partials(id), "partial");
    };
    return source_.program(
        fill_in(embedded_kernel("skeletons/reduce.cl"),
                {{"parameters", source_.parameters()},
                 {"locate", std::string(embedded_kernel("skeletons/locate.cl"))},
                 {"declare", source_.declarations()},
                 {"stage_result_masks", source_.stage_masks(phase::results)},
                 {"reset_totals", for_each_reduction(reset)},
                 {"collect_partials", for_each_reduction(collect)},
                 {"stage_term_masks", source_.stage_masks(phase::terms)},
                 {"start_run", start_run()},
                 {"accumulate", accumulate(false)},
                 {"accumulate_last_packet", accumulate_last_packet()},
                 {"finish_run", finish_run()},
                 {"release_term_masks", source_.spec.term_masks.empty() ? "" : "SYNCHRONIZE();"},
                 {"fold_totals", for_each_reduction(fold)},
                 {"leave_partials", for_each_reduction(leave)},
                 {"results", results.text()}}));
  }

 private:
  static std::string totals(value_id id) { return kernel_source::totals_name(id); }
  static std::string partials(value_id id) { return kernel_source::partials_name(id); }
  static std::string running(value_id id, point at) {
    return concat("run", id, "_", at[0], "_", at[1]);
  }

  element_type type_of(value_id id) const { return source_.values[id].type; }
  bool lanes_are_reduced() const { return source_.spec.lanes == z_axis; }

  template <class Write>
  std::string for_each_reduction(Write write) const {
    std::string text;
    for (const value_id id : source_.spec.reductions) text += write(id);
    return text;
  }

  std::string identity(value_id id) const {
    return fill_in(source_.values[id].reduction->identity, {{"L", lowest_value(type_of(id))}});
  }

  std::string combine(value_id id, std::size_t width, const std::string& a,
                      const std::string& b) const {
    return call_text(source_.values[id].reduction->combine, type_of(id), type_of(id), width,
                     std::array{a, b});
  }

  std::string add_to_total(value_id id, std::size_t width, const std::string& index,
                           const std::string& added) const {
    return store_packet(width, combine(id, width, load_packet(width, totals(id), index), added),
                        totals(id), index);
  }

  std::string start_run() const {
    return for_each_reduction([&](value_id id) {
      std::string text;
      for (const point at : points_) {
        text += concat(type_name(type_of(id), width_), " ", running(id, at), " = ", identity(id),
                       ";\n");
      }
      return text;
    });
  }

  std::string accumulate(bool partial_packet) {
    body_writer body(source_, phase::terms, width_);
    if (lanes_are_reduced() && !partial_packet) body.assume_whole_packets();
    for (const point at : points_) {
      for (const value_id id : source_.spec.reductions) {
        const value& reduction = source_.values[id];
        std::vector inputs{running(id, at)};
        for (const value_id input : reduction.inputs) inputs.push_back(body.packet(input, at));
        std::string next = call_text(reduction.reduction->accumulate, reduction.type,
                                     reduction.type, width_, inputs);
        if (partial_packet) {
          const std::string inside = body.variable(type_name(element_type::mask, width_),
                                                   lane_indices(width_) + " < run_end - z");
          next = concat(condition_for(reduction.type, width_, inside), " ? (", next,
                        ") : ", inputs[0]);
        }
        body.write(concat(inputs[0], " = ", next, ";\n"));
      }
    }
    return body.text();
  }

  std::string accumulate_last_packet() {
    if (!lanes_are_reduced()) return "";
    return fill_in("if (z < run_end) {\n  $body;\n}\n", {{"body", accumulate(true)}});
  }

  std::string finish_run() {
    body_writer body(source_, phase::terms, width_);
    for (const point at : points_) {
      for (const value_id id : source_.spec.reductions) {
        std::string run = running(id, at);
        std::size_t width = width_;
        while (lanes_are_reduced() && width > 1) {
          width /= 2;
          run = body.variable(type_name(type_of(id), width),
                              combine(id, width, concat(run, ".lo"), concat(run, ".hi")));
        }
        const std::size_t place = at[y_axis] * source_.form.tile(x_axis) + at[x_axis];
        body.write(add_to_total(id, width, concat("total + ", place), run));
      }
    }
    return body.text();
  }

  kernel_source source_;
  std::size_t width_;
  std::vector<point> points_;
};

std::string write_reduce(const graph& values, const kernel_spec& spec, const tiling& form) {
  return reduce_writer(values, spec, form).program();
}

}  // namespace

constinit const skeleton reduce_skeleton{"reduce", choose_tiling, spread_tiles, write_reduce};

}  // namespace viennacl::ext::codegen
