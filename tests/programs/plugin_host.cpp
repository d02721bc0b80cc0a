// Begins an expression in one plug-in and finishes it in another, loaded as Python loads modules.

#include <dlfcn.h>

#include <cstdio>

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  void* first = dlopen(argv[1], RTLD_NOW);
  void* second = dlopen(argv[2], RTLD_NOW);
  if (first == nullptr || second == nullptr) return std::puts(dlerror()), 2;
  void* work = reinterpret_cast<void* (*)()>(dlsym(first, "begin_work"))();
  return reinterpret_cast<bool (*)(void*)>(dlsym(second, "finish_work"))(work) ? 0 : 1;
}
