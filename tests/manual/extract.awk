# Turns the C++ blocks of the manual's pages into one source file, with a function for each.
# A line <!-- given: DECLARATIONS --> above a block declares what the page leaves to the reader.

BEGIN {
  count = split("viennacl_ext asset bayesopt graph nn primitives spikes", headers)
  for (n = 1; n <= count; ++n) print "#include <viennacl_ext/" headers[n] ".hpp>"
  print "#include <iostream>\nnamespace vx = viennacl::ext;\nusing namespace viennacl::linalg;"
  print "using viennacl::matrix, viennacl::vector;\ntemplate <class T> T some();"
}

FNR == 1 { aliases = "" }

/^<!-- given: .* -->$/ { given = substr($0, 13, length($0) - 16) }

/^```cpp$/ {
  inside = 1
  includes = ""
  body = aliases given "\n#line " FNR + 1 " \"" FILENAME "\"\n"
  next
}

inside && /^```$/ {
  print includes ~ /mpi/ ? "#ifdef VIENNACL_EXT_WITH_MPI" : "#if 1"
  print includes "void block_" ++blocks "() {\n" body "}\n#endif"
  inside = 0
  given = ""
}

inside && /^#include/ {
  includes = includes $0 "\n"
  $0 = ""
}

inside && /^namespace / { aliases = aliases $0 "\n" }

inside { body = body $0 "\n" }

END { exit blocks == 0 }
