#include <map>

#include "viennacl_ext/codegen/body_writer.hpp"
#include "viennacl_ext/codegen/masked_batch.hpp"
#include "viennacl_ext/codegen/opencl_text.hpp"
#include "viennacl_ext/codegen/skeleton.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::codegen {
namespace {

using runtime::concat;

// For locating an extreme, which is NaN if any term is.
constexpr element_function attains{"attains", type_rule::predicate, "$0 == $1 | $0 != $0"};
constexpr element_function surpassed{"surpassed", type_rule::predicate, "$0 != $1 & $0 == $0"};

/// Writes the slots of skeletons/reduce.cl.
class reduce_writer {
 public:
  reduce_writer(const graph& values, const kernel_spec& spec, const tiling& form)
      : source_(values, spec, form),
        reductions_(spec.reductions),
        width_(form[spec.lanes].width),
        points_(unrolled_points(form)) {}

  std::string program() {
    body_writer results(source_, phase::results, x_axis, source_.form.result_width);
    results.store_results({point{}});
    return source_.program(fill_in(
        embedded_kernel("skeletons/reduce.cl"),
        {{"parameters", source_.parameters()},
         {"prologue", source_.prologue()},
         {"declare_totals", declare_totals()},
         {"stage_result_masks", source_.stage_masks(phase::results)},
         {"reset_totals", reset_totals()},
         {"collect_partials", add_from(kernel_source::partials_name, "partial")},
         {"stage_term_masks", source_.stage_masks(phase::terms)},
         {"start_run", start_run()},
         {"accumulate", accumulate(false)},
         {"accumulate_last_packet", accumulate_last_packet()},
         {"finish_run", finish_run()},
         {"release_term_masks", source_.staged(phase::terms).empty() ? "" : "SYNCHRONIZE();"},
         {"fold_totals", add_from(totals, "total + line * TOTALS_PITCH")},
         {"leave_partials", leave_partials()},
         {"results", results.text()}}));
  }

 private:
  /// A packet for each reduction.
  using state = std::map<value_id, std::string>;

  static std::string totals(value_id id) { return kernel_source::totals_name(id); }
  static std::string lost(value_id id) { return concat("lost", id); }
  static std::string running(value_id id, point at) {
    return concat("run", id, "_", at[0], "_", at[1]);
  }

  const value& value_of(value_id id) const { return source_.values[id]; }
  element_type type_of(value_id id) const { return value_of(id).type; }
  bool locates(value_id id) const { return value_of(id).reduction->locates != nullptr; }
  bool lanes_are_reduced() const { return source_.spec.lanes == z_axis; }
  bool is_compensated(value_id id) const {
    return source_.form.compensates && value_of(id).is_floating_sum();
  }
  body_writer new_body() { return {source_, phase::terms, source_.spec.lanes, width_}; }

  std::string identity(value_id id) const {
    return fill_in(value_of(id).reduction->identity,
                   {{"L", lowest_value(type_of(id))}, {"H", highest_value(type_of(id))}});
  }

  std::string declare_totals() const {
    const std::size_t size = source_.form[z_axis].items * source_.form.totals_pitch();
    std::string text;
    for (const value_id id : reductions_) {
      text += kernel_source::declare_shared(type_of(id), totals(id), size);
      if (is_compensated(id)) text += kernel_source::declare_shared(type_of(id), lost(id), size);
    }
    return text;
  }

  std::string reset_totals() const {
    std::string text;
    for (const value_id id : reductions_) {
      text += store_packet(1, identity(id), totals(id), "total");
      if (is_compensated(id)) text += store_packet(1, "0", lost(id), "total");
    }
    return text;
  }

  std::string leave_partials() const {
    const std::size_t width = source_.form.result_width;
    std::string text;
    for (const value_id id : reductions_) {
      text += store_packet(width, load_packet(width, totals(id), "total"),
                           kernel_source::partials_name(id), "partial");
    }
    return text;
  }

  // Totals

  std::string combine(body_writer& body, value_id id, std::size_t width, const state& a,
                      const state& b) {
    const value& folded = value_of(id);
    const std::string type = type_name(folded.type, width);
    if (!locates(id)) {
      return body.variable(type, source_.call(folded.reduction->combine, folded.type, folded.type,
                                              width, std::array{a.at(id), b.at(id)}));
    }
    const std::string extreme = combine(body, folded.located, width, a, b);
    const auto candidate = [&](const state& side) {
      const std::string attained =
          source_.call(attains, element_type::mask, type_of(folded.located), width,
                       std::array{side.at(folded.located), extreme});
      return concat("(", condition_for(folded.type, width, attained), ") ? ", side.at(id), " : (",
                    type, ")", identity(id));
    };
    return body.variable(type, concat("min(", candidate(a), ", ", candidate(b), ")"));
  }

  /// With `carries_errors`, this is Kahan's summation.
  void add_to_totals(body_writer& body, std::size_t width, const std::string& index, state added,
                     bool carries_errors) {
    state before;
    for (const value_id id : reductions_) {
      const std::string type = type_name(type_of(id), width);
      before[id] = body.variable(type, load_packet(width, totals(id), index));
      if (carries_errors && is_compensated(id)) {
        added[id] =
            body.variable(type, concat(added[id], " + ", load_packet(width, lost(id), index)));
      }
    }
    for (const value_id id : reductions_) {
      const std::string after = combine(body, id, width, before, added);
      body.write(store_packet(width, after, totals(id), index));
      if (!carries_errors || !is_compensated(id)) continue;
      const std::string error = body.variable(
          type_name(type_of(id), width), concat(added[id], " - (", after, " - ", before[id], ")"));
      body.write(
          store_packet(width, concat("isfinite(", error, ") ? ", error, " : 0"), lost(id), index));
    }
  }

  std::string add_from(std::string (*array)(value_id), std::string_view index) {
    body_writer body = new_body();
    state added;
    for (const value_id id : reductions_) {
      added[id] = body.variable(type_name(type_of(id)), load_packet(1, array(id), index));
    }
    add_to_totals(body, 1, "total", added, false);
    return body.text();
  }

  // Runs. Within one, a position is the z in the tile at which the extreme last changed.

  std::string z_of_lanes() const {
    return lanes_are_reduced() ? "z + " + lane_indices(width_)
                               : concat("(", type_name(element_type::u32, width_), ")(z)");
  }

  std::string start_run() const {
    std::string text;
    for (const value_id id : reductions_) {
      for (const point at : points_) {
        text += concat(type_name(locates(id) ? element_type::u32 : type_of(id), width_), " ",
                       running(id, at), " = ", locates(id) ? z_of_lanes() : identity(id), ";\n");
      }
    }
    return text;
  }

  std::string next_running(body_writer& body, value_id id, point at, bool partial_packet) {
    const value& folded = value_of(id);
    if (locates(id)) {
      const std::array extremes{running(folded.located, at),
                                next_running(body, folded.located, at, partial_packet)};
      return concat(
          "(",
          source_.call(surpassed, element_type::mask, type_of(folded.located), width_, extremes),
          ") ? ", z_of_lanes(), " : ", running(id, at));
    }
    std::vector inputs{running(id, at)};
    for (const value_id input : folded.inputs) {
      const std::string packet = body.packet(input, at);
      const bool selects = type_of(input) == element_type::mask;
      inputs.push_back(selects ? condition_for(folded.type, width_, packet) : packet);
    }
    std::string next =
        source_.call(folded.reduction->accumulate, folded.type, folded.type, width_, inputs);
    if (partial_packet) {
      const std::string inside = body.variable(type_name(element_type::mask, width_),
                                               lane_indices(width_) + " < run_end - z");
      next = concat(condition_for(folded.type, width_, inside), " ? (", next, ") : ", inputs[0]);
    }
    return body.variable(type_name(folded.type, width_), next);
  }

  std::string accumulate(bool partial_packet) {
    body_writer body = new_body();
    if (lanes_are_reduced() && !partial_packet) body.assume_whole_packets();
    for (const point at : points_) {
      for (const value_id id : reductions_) {
        const std::string next = next_running(body, id, at, partial_packet);
        body.write(concat(running(id, at), " = ", next, ";\n"));
      }
    }
    return body.text();
  }

  std::string accumulate_last_packet() {
    if (!lanes_are_reduced()) return "";
    return fill_in("if (z < run_end) {\n  $body;\n}\n", {{"body", accumulate(true)}});
  }

  state fold_halves(body_writer& body, std::size_t half_width, const state& whole) {
    state low;
    state high;
    for (const auto& [id, packet] : whole) {
      low[id] = packet + ".lo";
      high[id] = packet + ".hi";
    }
    state folded;
    for (const value_id id : reductions_) folded[id] = combine(body, id, half_width, low, high);
    return folded;
  }

  std::string finish_run() {
    body_writer body = new_body();
    for (const point at : points_) {
      state run;
      for (const value_id id : reductions_) {
        const std::string type = type_name(type_of(id), width_);
        run[id] = running(id, at);
        if (!locates(id)) continue;
        run[id] = body.variable(type, concat("convert_", type, "(", run[id], ") + (long)z_origin"));
      }
      std::size_t width = width_;
      while (lanes_are_reduced() && width > 1) run = fold_halves(body, width /= 2, run);
      const std::size_t place = at[y_axis] * source_.form.tile(x_axis) + at[x_axis];
      add_to_totals(body, width, concat("total + ", place), run, true);
    }
    return body.text();
  }

  kernel_source source_;
  const std::vector<value_id>& reductions_;
  std::size_t width_;
  std::vector<point> points_;
};

std::string write_reduce(const graph& values, const kernel_spec& spec, const tiling& form) {
  return form.stages_factors ? write_masked_batch(values, spec, form)
                             : reduce_writer(values, spec, form).program();
}

tiling tile_reduce(const graph& values, const kernel_spec& spec, const tile_extents& extents,
                   const device& target) {
  const std::optional<tiling> form = masked_batch_tiling(values, spec, extents, target);
  return form ? *form : choose_tiling(values, spec, extents, target);
}

}  // namespace

constinit const skeleton reduce_skeleton{"reduce", tile_reduce, spread_tiles, write_reduce};

}  // namespace viennacl::ext::codegen
