#pragma once

#include "viennacl_ext/bridge/viennacl.hpp"

/// The library compiles ViennaCL's dense containers itself. In members/, it replaces the members
/// that would cut a size to 32 bits, give up a buffer without telling the ledger, or drop a
/// scalar's fraction. Unlike a specialisation, `extern template` may follow code that already uses
/// a member, so our header need not be the first.
namespace viennacl {

// Those that need no kernel compile for every element type.
#define VIENNACL_EXT_REPLACED(T)                                               \
  extern template void vector_base<T>::resize_impl(vcl_size_t, context, bool); \
  extern template vector_base<T>& vector_base<T>::fast_swap(vector_base<T>&);  \
  extern template void backend::switch_memory_context<T>(backend::mem_handle&, context);
VIENNACL_EXT_FOR_EACH_NUMBER(VIENNACL_EXT_REPLACED)
#undef VIENNACL_EXT_REPLACED

// The rest go with their classes, as GCC cannot name a copy assignment beside a converting one.
#define VIENNACL_EXT_COMPILED(T)        \
  extern template class vector_base<T>; \
  extern template class matrix_base<T>;
VIENNACL_EXT_FOR_EACH_STOCK_NUMBER(VIENNACL_EXT_COMPILED)
#undef VIENNACL_EXT_COMPILED

}  // namespace viennacl
