#include "viennacl_ext/io/npy.hpp"

#include <cmath>
#include <limits>

#include "io/testing.hpp"
#include "viennacl_ext/io/graph_file.hpp"
#include "viennacl_ext/io/labelled_table.hpp"
#include "viennacl_ext/io/matrix_output.hpp"
#include "viennacl_ext/io/number_lines.hpp"

namespace {

using namespace std::string_literals;

template <class T>
std::string npy_file(std::size_t columns, const std::vector<T>& entries) {
  std::string bytes;
  io::write_npy_matrix([&](std::string_view part) { bytes += part; }, entries.size() / columns,
                       columns, [&](std::size_t at) -> T { return entries[at]; });
  return bytes;
}

std::string npy_with_header(char version, const std::string& header, const std::string& data) {
  return concat("\x93NUMPY", version, '\0', static_cast<char>(header.size()),
                std::string(version == 1 ? 1 : 3, '\0'), header, data);
}

}  // namespace

TEMPLATE_TEST_CASE("every type's extremes pass through a .npy file", "[io]", bool, std::int8_t,
                   std::uint8_t, std::int16_t, std::uint16_t, std::int32_t, std::uint32_t,
                   std::int64_t, std::uint64_t, float, double) {
  using limits = std::numeric_limits<TestType>;
  const std::string bytes = npy_file<TestType>(2, {limits::lowest(), limits::max()});
  const io::npy_array array = io::parse_npy(bytes, "");
  CHECK(array.type == viennacl::ext::codegen::element_type_of<TestType>());
  CHECK(array.shape == std::vector<std::size_t>{1, 2});
  CHECK(array[0] == static_cast<long double>(limits::lowest()));
  CHECK(array[1] == static_cast<long double>(limits::max()));
}

TEST_CASE("a .npy header is written as the format lays down", "[io]") {
  const std::string dictionary = "{'descr': '|u1', 'fortran_order': False, 'shape': (3,), }";
  CHECK(io::npy_header(viennacl::ext::codegen::element_type::u8, std::array<std::size_t, 1>{3}) ==
        "\x93NUMPY\1\0\x76\0"s + dictionary + std::string(117 - dictionary.size(), ' ') + '\n');
}

TEST_CASE(".npy files of every version and either order and byte order are read", "[io]") {
  const char version = GENERATE('\1', '\2', '\3');
  const std::string by_columns =
      npy_with_header(version, "{\"shape\":(2L,2L),'fortran_order':True,'descr':'>i2'} \n",
                      "\0\1\0\2\1\0\xFF\xFF"s);
  CHECK(io::parse_number_lines(by_columns, "") ==
        std::vector<std::vector<double>>{{1, 256}, {2, -1}});
}

TEST_CASE("a bad .npy file is refused before anything is reserved", "[io]") {
  const auto read = [](const std::string& type, const std::string& shape) {
    return io::parse_labelled_table(
        npy_with_header(
            1, concat("{'descr': ", type, ", 'fortran_order': False, 'shape': ", shape, '}'),
            std::string(16, '\0')),
        "a.npy");
  };
  CHECK(read("'<f8'", "(1, 2)").data.examples() == 1);
  CHECK_THROWS_WITH(read("'<f8'", "(2, 2)"), mentions("takes 32 bytes, but 16 follow"));
  CHECK_THROWS_WITH(read("'<f8'", "(9223372036854775809, 2)"), mentions("cut short"));
  CHECK_THROWS_WITH(read("'<f8'", "(1, 1, 2)"), mentions("3 dimensions"));
  CHECK_THROWS_WITH(read("'<f8'", "(-1, 2)"), mentions("header is damaged"));
  for (const char* type : {"'|O'", "'<c16'", "[('a', '<f8')]"})
    CHECK_THROWS_WITH(read(type, "(1,)"), mentions("the array's type"));
}

TEST_CASE("any table may be a .npy matrix", "[io]") {
  const std::string rows = npy_file<double>(3, {0.5, 2, 7, 1, NAN, 7, 3, 4, 9});
  const io::labelled_table read = io::parse_labelled_table(rows, "a", {.skips_incomplete = true});
  CHECK(read.data.values == std::vector{0.5, 2.0, 3.0, 4.0});
  CHECK(read.class_names == std::vector<std::string>{"7", "9"});
  CHECK_THROWS_WITH(io::parse_labelled_table(rows, "a"), mentions("a, row 2: column 2 is \"nan\""));

  const std::int64_t large = 9'007'199'254'740'993;
  const io::graph_file graph = io::parse_graph(npy_file<std::int64_t>(3, {large, 4, -large}), "a");
  CHECK(graph.ids == std::vector<std::int64_t>{4, large});
  CHECK(std::get<0>(graph.weights) == std::vector{-large});
  CHECK_THROWS_WITH(io::parse_graph(npy_file<float>(2, {1.5F, 4}), "a"),
                    mentions("expected a vertex"));

  CHECK(io::parse_number_lines(npy_file<float>(2, {0.5F, NAN, NAN, NAN}), "") ==
        std::vector<std::vector<double>>{{0.5}, {}});
}
