#include "viennacl_ext/io/phy_folder.hpp"

#include "io/testing.hpp"

TEST_CASE("the sampling rate is read from params.py as sorters write it", "[io]") {
  const std::string script = GENERATE(
      "dat_path = r'C:\\data\\a#1.bin'\r\ndtype = 'int16'\r\nsample_rate = 30000.\r\noffset = 0",
      "\xEF\xBB\xBFsample_rate=3e4", "# sample_rate = 20000\nsample_rate = 30_000  # Hz\n",
      "sample_rate_lfp = 2500\nsample_rate = 30000.000000\n");
  INFO(script);
  CHECK(io::parse_phy_sampling_rate(script, "f") == 30000);
}

TEST_CASE("a sampling rate that would have to be computed is refused", "[io]") {
  const std::string script = GENERATE(
      "offset = 0\n", "sample_rate = 30 * 1000\n", "sample_rate = fs\n", "sample_rate = 0",
      "sample_rate = nan", "sample_rate = 30000,5", "sample_rate = 30\nsample_rate *= 1000",
      "if old:\n  sample_rate = 20000\nelse:\n  sample_rate = 30000\n");
  INFO(script);
  CHECK_THROWS_WITH(io::parse_phy_sampling_rate(script, "f"), mentions("--sampling-rate"));
}

TEST_CASE("noise is read from Phy's tables of clusters", "[io]") {
  const std::string text = GENERATE(
      "cluster_id\tgroup\n0\tgood\n3\tnoise\n4\tmua\n12\tnoise\n",
      "cluster_id,group\r\n0,unsorted\r\n3,noise\r\n12,Noise\r\n",
      "cluster_id\tKSLabel\n3\tnoise\n12\tnoise\n", "cluster_id\tgroup\n0\t\n3\tnoise\n12\tnoise\n",
      "id\tKSLabel\tgroup\tsh\n0\tnoise\t\t0\n3\tgood\tnoise\t0\n12\tmua\tnoise\t0\n");
  INFO(text);
  CHECK(io::parse_phy_noise(text, "f") == std::set<std::int64_t>{3, 12});
}

TEST_CASE("a table of clusters may be empty, but not unclear", "[io]") {
  CHECK(io::parse_phy_noise("", "f").empty());
  CHECK(io::parse_phy_noise("cluster_id\tgroup\n", "f").empty());
  CHECK_THROWS_WITH(io::parse_phy_noise("cluster_id\tdepth\n3\t20\n", "f"), mentions("one group"));
}
