// The files that the runner and the checker exchange; check/execute/wire.py is the other side.
//
// A file is a run of 32-bit little-endian words. A blob is its size in bytes, the bytes, and one to
// four zeros up to the next word. A list is its length and its items. A tensor is its type, a list
// of dimensions and a blob of data.
#pragma once

#include <stdint.h>

#include "runner/os.h"

namespace runner {

inline constexpr int32_t kWireVersion = 1;

// What a record of the reply holds.
enum class Record : int32_t {
  kMessage = 1,   // A blob of text that the runtime reported.
  kObserved = 2,  // An index and a tensor.
  kOutput = 3,    // A tensor.
  kStepDone = 4,
  kJobDone = 5,
  kJobFailed = 6,  // A blob that names the call that failed.
  kReturned = 7,   // The word that a function returned.
  kTimed = 8,      // A blob of 64-bit figures; timer_main.cc says which.
};

struct Blob {
  const char* data;  // Followed by a zero, so that text needs no copy.
  size_t size;
};

struct WireTensor {
  int32_t type;
  const int32_t* dims;
  int32_t rank;
  Blob bytes;
};

// A whole file in memory, `skew` bytes past an aligned address.
class FileContent {
 public:
  explicit FileContent(const char* path, size_t skew = 0);
  FileContent(const FileContent&) = delete;
  ~FileContent() { free(block_); }

  const char* data() const { return data_; }
  size_t size() const { return size_; }

 private:
  char* block_;
  char* data_;
  size_t size_;
};

// A position in a file that the checker wrote. Copy it to read a part twice.
class Reader {
 public:
  explicit Reader(const char* next) : next_(next) {}

  int32_t ReadWord();
  Blob ReadBlob();
  WireTensor ReadTensor();

 private:
  const char* next_;
};

class Writer {
 public:
  explicit Writer(const char* path);
  Writer(const Writer&) = delete;
  ~Writer() { fclose(file_); }

  void Begin(Record record) { WriteWord(static_cast<int32_t>(record)); }
  void WriteWord(int32_t word) { Write(&word, sizeof(word)); }
  void WriteBlob(const void* data, size_t size);
  void WriteText(const char* text) { WriteBlob(text, strlen(text)); }
  void WriteReturned(int32_t value);

  // What is flushed outlives a crash, and tells the checker that the runner has not hung.
  void Flush();

 private:
  void Write(const void* data, size_t size);

  File* file_;
};

}  // namespace runner
