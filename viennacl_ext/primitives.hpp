#pragma once

// Lists whose length is on the device, scans, sorting and the sparse product.
#include "viennacl_ext/primitives/compact.hpp"
#include "viennacl_ext/primitives/listed.hpp"
#include "viennacl_ext/primitives/scan.hpp"
#include "viennacl_ext/primitives/sort.hpp"
#include "viennacl_ext/primitives/sparse_product.hpp"
#include "viennacl_ext/viennacl_ext.hpp"
