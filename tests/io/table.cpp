#include "viennacl_ext/io/table.hpp"

#include <filesystem>
#include <random>

#include "support/catch.hpp"
#include "viennacl_ext/io/csv.hpp"
#include "viennacl_ext/io/file.hpp"

namespace io = viennacl::ext::io;
using indices = std::vector<std::size_t>;

TEST_CASE("a table reads the same however it was saved", "[io]") {
  const std::string text = GENERATE(
      Catch::Generators::as<std::string>{}, "1.5,-2,cat\n3,40,dog\n5,6,cat\n",
      "1.5,-2,cat\n3,40,dog\n5,6,cat", "width,height,kind\n1.5,-2,cat\n3,40,dog\n5,6,cat\n",
      "1.5,-2,cat\r\n3,40,dog\r\n5,6,cat\r\n", "1.5,-2,cat\r3,40,dog\r5,6,cat\r",
      "\xEF\xBB\xBF"
      "1.5,-2,cat\n3,40,dog\n5,6,cat\n",
      "1.5;-2;cat\n3;40;dog\n5;6;cat\n",
      "width, cm;height, cm;kind\n1,5;-2;cat\n3,0;40,0;dog\n5;6;cat\n",
      "sep=;\n1,5;-2;cat\n3;40;dog\n5;6;cat\n", "1.5\t-2\tcat\n3\t40\tdog\n5\t6\tcat\n",
      "  1.5  -2 cat\n  3    40 dog \n  5     6 cat\n",
      "\n\n1.5,-2,cat\n\n  \n3,40,dog\n,,\n5,6,cat\n\n",
      " 1.5 , -2 , cat \n+3, 4e1, dog\n5., 6, cat\n",
      "\"1,5\",\"-2\",\"cat\"\n\"3\",\"40\",\"dog\"\n\"5\",\"6\",\"cat\"\n",
      "1.5,-2,cat,\n3,40,dog,\n5,6,cat,\n", "# width,height,kind\n1.5,-2,cat\n3,40,dog\n5,6,cat\n",
      "Pets,,\n\nwidth,height,kind\n1.5,-2,cat\n3,40,dog\n5,6,cat\n",
      "0,1,2\n1.5,-2,cat\n3,40,dog\n5,6,cat\n", ",0,1,kind\n0,1.5,-2,cat\n1,3,40,dog\n2,5,6,cat\n");
  CAPTURE(text);
  const io::labelled_table table = io::parse_labelled_table(text, "pets.csv");
  CHECK(table.data.features == 2);
  CHECK(table.data.values == std::vector{1.5, -2.0, 3.0, 40.0, 5.0, 6.0});
  CHECK(table.data.labels == indices{0, 1, 0});
  CHECK(table.class_names == std::vector<std::string>{"cat", "dog"});
}

TEST_CASE("a bad table is an error that names its line", "[io]") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"1,2,a\n\n3,b\n5,6,a\n", "line 3: expected 3 columns, but found 2"},
      {"1,a\n3,4,b\n5,6,a\n", "line 1: expected 3 columns, but found 2"},
      {"1,2,a\r\n3,4,5,b\r\n5,6,a\r\n", "line 2: expected 3 columns, but found 4"},
      {"1,2,a\n3,x4,b\n", "line 2: column 2 is \"x4\", not a finite number"},
      {"1,oops,a\n3,4,b\n", "line 1: column 2 is \"oops\""},
      {"1,2,a\n3,,b\n", "line 2: column 2 is empty"},
      {"1,2,a\n3,nan,b\n", "line 2: column 2 is \"nan\""},
      {"1,2,a\n3,1e999,b\n", "line 2: column 2 is \"1e999\""},
      {"1,2,a\n#N/A,4,b\n", "line 2: column 1 is \"#N/A\""},
      {"1,2,a\n3,4,\n", "line 2: the label, in the last column, is empty"},
      {"1,2,\"a\nb\"\n3,4,\"c\n", "line 3: a quote is never closed"},
      {"1;2;a\n1,234;4;b\n",
       "line 2: \"1,234\" could have a decimal mark or a thousands separator"},
      {"1,5;2;a\n1.234;4;b\n", "line 2: \"1.234\" has another decimal mark"},
      {"x,y\n1,2,a\n3,4,b\n", "line 1: the header has 2 columns, but the rows have 3"},
      {"1\n2\n", "line 1: a row needs at least one number and then a label"},
      {"x,y,kind\n", "has a header but no rows"},
      {"\n\n", "has no rows"},
      {std::string("\xFF\xFE"
                   "1\0,\0",
                   6),
       "is not UTF-8 text"},
  }));
  CAPTURE(text);
  CHECK_THROWS_WITH(io::parse_labelled_table(text, "pets.csv"),
                    mentions("pets.csv") && mentions(message));
}

TEST_CASE("labels may be quoted text, and numbers compare by value", "[io]") {
  const auto table = io::parse_labelled_table("1,\"a, \"\"b\"\"\"\n\n2,7\n3,7.0\n", "");
  CHECK(table.data.labels == indices{0, 1, 1});
  CHECK(table.lines == indices{1, 3, 4});
  CHECK(io::csv_cell(table.class_names[0]) == "\"a, \"\"b\"\"\"");
}

TEST_CASE("a label with what could be a thousands separator is a class of its own", "[io]") {
  CHECK(io::parse_labelled_table("5,\"1,000\"\n6,1\n7,\"1,000\"\n8,1.000\n", "").data.labels ==
        indices{0, 1, 0, 1});
  CHECK(io::parse_labelled_table("5;1.000\n6;1\n7;1,0\n8;1,000\n", "").data.labels ==
        indices{0, 1, 1, 2});
}

TEST_CASE("a table of numbers keeps every row that could be data", "[io]") {
  const std::string text =
      GENERATE(Catch::Generators::as<std::string>{}, "0,1,2.5\n3,4,5\n",
               "x;y;loss\r\n0;1;2,5\r\n3;4;5\r\n", "Runs,,\nx,y,loss\n0,1,2.5\n3,4,5",
               "0,1,loss\n0,1,2.5\n3,4,5\n", ",0,1,2\n0,0,1,2.5\n1,3,4,5\n");
  CAPTURE(text);
  const io::number_table table = io::parse_number_table(text, "");
  CHECK(table.columns == 3);
  CHECK(table.values == std::vector{0.0, 1.0, 2.5, 3.0, 4.0, 5.0});
}

TEST_CASE("a table of numbers may have one column or no rows, but no doubtful header", "[io]") {
  CHECK(io::parse_number_table("x\n0.5\n2\n", "").values == std::vector{0.5, 2.0});
  CHECK(io::parse_number_table("x,y\n", "").names == std::vector<std::string>{"x", "y"});
  CHECK(io::parse_number_table("\n", "").rows == 0);
  CHECK(io::parse_number_table("0,1,2\n3,4,5\n", "", io::header_row::absent).rows == 2);
  CHECK_THROWS_WITH(io::parse_number_table("0,1,2\n3,4,5\n", ""), mentions("could be data"));
  CHECK_THROWS_WITH(io::parse_number_table("0,1,\n3,4,5\n", ""), mentions("column 3 is empty"));
  CHECK_THROWS_WITH(io::parse_number_table("1,2\n3,nan\n", ""), mentions("line 2: column 2"));
}

TEST_CASE("the caller can say whether there is a header", "[io]") {
  CHECK(io::parse_labelled_table("1,2,a\n3,4,a\n", "").data.examples() == 2);
  CHECK(io::parse_labelled_table("1,2,a\n3,4,b\n", "", io::header_row::absent).data.examples() ==
        2);
  CHECK(
      io::parse_labelled_table("400,500,a\n3,4,a\n", "", io::header_row::present).data.examples() ==
      1);
}

TEST_CASE("files are replaced whole, and failures name the cause", "[io]") {
  namespace fs = std::filesystem;
  const fs::path folder =
      fs::temp_directory_path() / ("vx-test-" + std::to_string(std::random_device()()));
  fs::create_directory(folder);
  io::write_file(folder / "out", "first");
  fs::permissions(folder / "out", fs::perms::owner_all);
  fs::create_symlink("out", folder / "link");
  io::write_file(folder / "link", "second");
  CHECK(io::read_file(folder / "out") == "second");
  CHECK(fs::status(folder / "out").permissions() == fs::perms::owner_all);
  CHECK_THROWS_WITH(io::write_file(folder / "missing" / "out", ""), mentions("No such file"));
  CHECK_THROWS_WITH(io::read_file(folder / "missing"), mentions("missing: No such file"));
  CHECK_THROWS_WITH(io::read_file(folder), mentions("Is a directory"));
  CHECK(io::read_file(folder / "out", 6) == "second");
  CHECK_THROWS_WITH(io::read_file(folder / "out", 5), mentions("larger than the 5 bytes"));
  CHECK_THROWS_WITH(io::read_file("/dev/zero", 100'000), mentions("larger than"));
  CHECK(fs::remove_all(folder) == 3);
}
