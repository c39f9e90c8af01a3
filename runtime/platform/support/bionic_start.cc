// The entry point of a program that runs on Android itself, whose linker runs the constructors.
#ifdef __ANDROID__

extern "C" {

// Room for bionic's list of a static program's constructors and destructors.
struct Structors {
  void* words[6];
};

int main(int count, char** arguments);
[[noreturn]] void __libc_init(void* stack, void (*unused)(), decltype(main)* main,
                              const Structors* structors);

// The kernel leaves the argument count on the stack, and the arguments after it.
[[gnu::used]] void TftrimStartFromStack(void* stack) {
  static const Structors kNone = {};
  __libc_init(stack, nullptr, main, &kNone);
}

[[gnu::naked]] void TftrimProgramStart() {
#if defined(__x86_64__)
  asm("xor %ebp, %ebp; mov %rsp, %rdi; and $-16, %rsp; call TftrimStartFromStack");
#elif defined(__aarch64__)
  asm("mov x29, #0; mov x0, sp; bl TftrimStartFromStack");
#else
  asm("mov r0, sp; bl TftrimStartFromStack");
#endif
}

}  // extern "C"

#endif  // __ANDROID__
