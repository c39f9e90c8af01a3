// Where Android's C library must not be played by glibc.

// The runtime also prints each line, so nothing is lost by keeping it out of this machine's log.
extern "C" [[gnu::visibility("default")]] void syslog(int, const char*, ...) {}
