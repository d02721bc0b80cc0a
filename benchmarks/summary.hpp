#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <benchmark/benchmark.h>

namespace bench {

/// Prints one table: the median of each way beside the first way of its work and the best copy.
class summary : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& context) override;
  void ReportRuns(const std::vector<Run>& runs) override;
  bool failed() const { return failed_; }

 private:
  void print(const Run& run);

  std::map<std::int64_t, Run> waiting_;
  std::int64_t printed_ = 0;
  std::string work_;
  double first_seconds_ = 0;
  double copy_bytes_per_second_ = 0;
  bool failed_ = false;
};

}  // namespace bench
