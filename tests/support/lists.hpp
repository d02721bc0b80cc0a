#pragma once

#include "support/testing.hpp"
#include "viennacl_ext/primitives.hpp"

template <class T>
std::vector<T> entries_of(const vx::list<T>& listed) {
  const auto host = vx::to_eigen(listed);
  return {host.begin(), host.end()};
}
