#pragma once

// Spanning forests, components, single linkage and consensus clustering.
#include "viennacl_ext/graph/components.hpp"
#include "viennacl_ext/graph/consensus.hpp"
#include "viennacl_ext/graph/forest.hpp"
#include "viennacl_ext/graph/graph.hpp"
#include "viennacl_ext/graph/linkage.hpp"
#include "viennacl_ext/graph/sparse.hpp"
#include "viennacl_ext/primitives.hpp"
