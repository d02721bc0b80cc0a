#include "viennacl_ext/io/labelled_table.hpp"

#include "io/testing.hpp"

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
      "0,1,2\n1.5,-2,cat\n3,40,dog\n5,6,cat\n", ",0,1,kind\n0,1.5,-2,cat\n1,3,40,dog\n2,5,6,cat\n",
      "Label,a,b\ncat,1.5,-2\ndog,3,40\ncat,5,6\n", "# label a b\ncat 1.5 -2\ndog 3 40\ncat 5 6\n",
      "Id,a,b,kind\n1,1.5,-2,cat\n2,3,40,dog\n3,5,6,cat\n",
      "#,a,b,kind\n1,1.5,-2,cat\n2,3,40,dog\n3,5,6,cat\n",
      "\"a\" \"b\" \"kind\"\n\"1\" 1.5 -2 \"cat\"\n\"2\" 3 40 \"dog\"\n\"3\" 5 6 \"cat\"\n",
      "Exported,today\nRows,3\n\na,b,kind\n1.5,-2,cat\n3,40,dog\n5,6,cat\n",
      "1.5,-2,cat\r\r\n3,40,dog\r\r\n5,6,cat\r\r\n",
      "1.5,\xE2\x88\x92"
      "2,cat\n\xC2\xA0"
      "3,40\xC2\xA0,dog\n5,6,cat\n");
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
      {"1,2,a\n3,4,\n", "line 2: column 3 is empty, not a name; --skip-incomplete"},
      {"1,2,\"a\nb\"\n3,4,\"c\n", "line 3: a quote is never closed"},
      {"1;2;a\n1,234;4;b\n",
       "line 2: \"1,234\" could have a decimal mark or a thousands separator"},
      {"1,5;2;a\n1.234;4;b\n", "line 2: \"1.234\" has another decimal mark"},
      {"x,y\n1,2,a\n3,4,b\n", "line 1: the header has 2 columns, but the rows have 3"},
      {"1\n2\n", "line 1: a row needs at least one number and then a label"},
      {"1,2,0\n3,4,NA\n5,6,1\n", "line 2: the label is \"NA\""},
      {"class,age,fate\n1,30,a\n2,40,b\n", "line 1: the label could be the column class"},
      {"y,a,b\n1,30,5\n2,40,6\n", "line 1: the label could be the column y"},
      {"400,500,class\n3,4,a\n5,6,b\n", "line 1: this could be data or a header"},
      {"0,1,2\n3,4,2\n5,6,1\n", "line 1: this could be data or the numbers"},
      {"a,b,kind\ncm,kg,\n3,4,a\n", "line 2: column 1 is \"cm\""},
      {"label,a\nred,1\n#00ff00,2\n", "line 3: this could be a comment or a row"},
      {"400,500,y\n3,4,0\n5,6,1\n", "line 1: this could be data or a header"},
      {"1,>50K\n2,<=50K\n3,>50K.\n", "line 3: \">50K.\" and \">50K\" could be one class or two"},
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
  const auto table = io::parse_labelled_table("1,\"a, \"\"b\"\"\"\n\n2,7\n3,7.0\n", "",
                                              {{io::header_row::absent}});
  CHECK(table.data.labels == indices{0, 1, 1});
  CHECK(table.lines == indices{1, 3, 4});
  CHECK(table.class_names[0] == "a, \"b\"");
}

TEST_CASE("a label with what could be a thousands separator is a class of its own", "[io]") {
  CHECK(io::parse_labelled_table("5,\"1,000\"\n6,1\n7,\"1,000\"\n8,1.000\n", "").data.labels ==
        indices{0, 1, 0, 1});
  CHECK(io::parse_labelled_table("5;1.000\n6;1\n7;1,0\n8;1,000\n", "").data.labels ==
        indices{0, 1, 1, 2});
}

TEST_CASE("the caller can say whether there is a header", "[io]") {
  const auto examples = [](const char* text, io::header_row header) {
    return io::parse_labelled_table(text, "", {{header}}).data.examples();
  };
  CHECK(examples("1,2,a\n3,4,a\n", io::header_row::detect) == 2);
  CHECK(examples("1,2,a\n3,4,b\n", io::header_row::absent) == 2);
  CHECK(examples("400,500,a\n3,4,a\n", io::header_row::present) == 1);
  CHECK(examples("# p,q,r\n400,500,a\n3,4,a\n", io::header_row::present) == 2);
}

TEST_CASE("options choose the label and the features", "[io]") {
  const std::string text = "class,note,age,size\n1,\"new, odd\",30,0.5\n2,,40,NA\n1,,50,0.25\n";
  const auto read = [&](const io::labelled_table_options& options) {
    return io::parse_labelled_table(text, "t", options);
  };
  const auto skipping = read({.label = "Class", .ignored = {"2"}, .skips_incomplete = true});
  CHECK(skipping.data.values == std::vector{30.0, 0.5, 50.0, 0.25});
  CHECK((skipping.lines == indices{2, 4} && skipping.incomplete_rows == 1));
  CHECK(spelled_out(skipping.columns) == "features age size, label class, unread note");
  CHECK(read({{.columns = {"age", "1"}}}).data.labels == indices{0, 1, 0});
  CHECK_THROWS_WITH(read({.label = "kind"}), mentions("the columns are class note age size"));
  CHECK_THROWS_WITH(read({{.columns = {"3", "age"}}}), mentions("twice for column age"));
  CHECK_THROWS_WITH(read({.label = "1", .ignored = {"note"}}), mentions("line 3: column 4"));
}

TEST_CASE("a column that numbers the rows is no feature", "[io]") {
  std::string rows;
  for (int row = 1; row <= 12; ++row) rows += concat(row, ',', row * 7 % 5, ',', row / 7, '\n');
  for (const char* header : {"", "PassengerId,fare,fate\n"})
    CHECK_THROWS_WITH(io::parse_labelled_table(header + rows, ""), mentions("number the rows"));
  CHECK(io::parse_labelled_table("age,fare,fate\n" + rows, "").data.features == 2);
  CHECK(io::parse_labelled_table(rows, "", {.ignored = {"1"}}).data.features == 1);
  CHECK(io::parse_labelled_table(rows, "", {{.columns = {"1", "2", "3"}}}).data.features == 2);
}

TEST_CASE("a table that is read in pieces keeps its rows, lines and labels", "[io]") {
  // With line breaks inside quotes, a piece is likely to end inside a cell.
  const std::string label = GENERATE("kind", "\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\nkind");
  constexpr std::size_t rows = 60'000;
  std::string text;
  indices lines, labels;
  std::vector<double> values;
  for (std::size_t row = 0, line = 1; row < rows; ++row) {
    if (row % 1000 == 7) text += "# note\r\n\n", line += 2;
    values.push_back(static_cast<double>(row) / 2);
    labels.push_back(row * 5 / rows);
    lines.push_back(line);
    text += concat(values.back(), ",\"", label, labels.back(), "\"\n");
    line += label.size() - 3;
  }
  const io::labelled_table read = io::parse_labelled_table(text, "");
  CHECK((read.data.values == values && read.data.labels == labels && read.lines == lines));
  CHECK_THROWS_WITH(io::parse_labelled_table(text + "x,a\n", ""),
                    mentions(concat("line ", lines.back() + label.size() - 3, ':')));
  CHECK_THROWS_WITH(io::parse_labelled_table("1,a\n\nx,a\n" + text + "x,a\n", ""),
                    mentions("line 3:"));
  CHECK_THROWS_WITH(io::parse_labelled_table(text + "\"0,5\",a\n", ""), mentions("decimal mark"));
}
