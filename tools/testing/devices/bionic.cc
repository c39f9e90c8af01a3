// How bionic starts a dynamic program, on top of glibc.
#pragma GCC visibility push(default)

extern "C" {

using Main = int (*)(int, char**);

[[noreturn]] void __libc_start_main(Main main, int count, char** arguments, void* initialize,
                                    void* finalize, void* finalize_loader, void* stack_end);

[[noreturn]] void __libc_init(long* stack, void*, Main main, void* const* structors) {
  // Bionic reads the third word, and would walk it as a list of destructors.
  if (structors[2] != nullptr) __builtin_trap();
  __libc_start_main(main, static_cast<int>(stack[0]), reinterpret_cast<char**>(stack + 1), nullptr,
                    nullptr, nullptr, stack);
}

void syslog(int, const char*, ...) {}

}  // extern "C"
