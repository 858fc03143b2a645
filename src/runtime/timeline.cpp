#include "runtime/timeline.hpp"

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <deque>
#include <mutex>
#include <string>
#include <system_error>
#include <vector>

#include "runtime/environment.hpp"
#include "runtime/system.hpp"

namespace volley::detail::timeline {

namespace {

using host_clock = std::chrono::steady_clock;
using std::chrono::nanoseconds;

/// A JSON string. Drivers promise no encoding, so every byte beyond ASCII is escaped too.
std::string json_text(std::string_view text) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string escaped = "\"";
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool is_plain = byte >= ' ' && byte <= '~' && letter != '"' && letter != '\\';
    escaped += is_plain ? std::string(1, letter) : std::string("\\u00") + digits[byte / 16] + digits[byte % 16];
  }
  return escaped + '"';
}

/// With no floating point, whose decimal mark follows the program's locale.
std::string microseconds(nanoseconds time) {
  return std::to_string(time.count() / 1000) + '.' + std::to_string(1000 + time.count() % 1000).substr(1);
}

std::string name_of_kernel(cl_kernel kernel) {
  std::size_t size = 0;
  clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, 0, nullptr, &size);
  std::vector<char> name(size + 1);
  clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, size, name.data(), nullptr);
  return name.data();
}

/// The stretches that are open on this thread. It has no destructor, since static objects make calls during exit.
struct open_stretches {
  std::array<const char*, 8> names;
  std::size_t depth;
};
thread_local constinit open_stretches stretches{};

/// That of its call, unless it is the user's own kernel.
std::string name_of_launch(cl_kernel kernel) {
  const bool is_known = stretches.depth != 0 && stretches.depth <= stretches.names.size();
  const std::string call = is_known ? stretches.names.at(stretches.depth - 1) : "launch";
  return call == "launch" ? name_of_kernel(kernel) : call;
}

class trace_file {
 public:
  /// Null if none is asked for or it cannot be written. Never destroyed: library threads make calls during exit.
  static trace_file* only() {
    static trace_file* const file = open(environment("VOLLEY_TRACE"));
    return file;
  }

  void add(const std::string& fields) {
    const std::scoped_lock lock(guard_);
    write(fields);
  }

  void add_on_this_thread(const std::string& fields) {
    static std::atomic<std::size_t> threads = 0;
    thread_local const std::size_t number = ++threads;
    add(fields + R"(,"pid":1,"tid":)" + std::to_string(number) + R"(,"ts":)" +
        microseconds(host_clock::now() - start_));
  }

  void add_command(event_ptr done, host_clock::time_point enqueued, std::string fields) {
    const std::scoped_lock lock(guard_);
    running_.push_back({std::move(done), enqueued, std::move(fields)});
    for (; !running_.empty() && running_.front().done->ended(); running_.pop_front()) write(running_.front());
  }

 private:
  struct running_command {
    event_ptr done;
    host_clock::time_point enqueued;
    std::string fields;
  };

  trace_file(std::string path, std::FILE* file) : path_(std::move(path)), file_(file) {
    std::fputs(R"([{"ph":"M","name":"process_name","pid":1,"args":{"name":"host"}})", file_);
    write(R"("ph":"M","name":"process_name","pid":2,"args":{"name":"queues"})");
  }

  static trace_file* open(const std::string& path) {
    if (path.empty()) return nullptr;
    std::FILE* file = std::fopen(path.c_str(), "w");
    if (file == nullptr) {
      complain(path);
      return nullptr;
    }
    // Registered after the driver has loaded and before the first queue's drain, so it runs between the two.
    at_exit([] { only()->close(); });
    // A child must not write the parent's buffer a second time.
    const auto before = [] {
      only()->guard_.lock();
      if (only()->file_ != nullptr) std::fflush(only()->file_);
    };
    const auto in_child = [] {
      only()->file_ = nullptr;
      only()->guard_.unlock();
    };
    on_fork(before, [] { only()->guard_.unlock(); }, in_child);
    return new trace_file(path, file);
  }

  static void complain(const std::string& path) {
    const std::string why = std::generic_category().message(errno);
    std::fputs(("volley: cannot write VOLLEY_TRACE=\"" + path + "\": " + why + "\n").c_str(), stderr);
  }

  void write(const std::string& fields) {
    if (file_ != nullptr) std::fputs((",\n{" + fields + "}").c_str(), file_);
  }

  // A device has a clock of its own, so its times count from the moment at which the host enqueued the command.
  void write(const running_command& entry) {
    const auto read = [&](cl_profiling_info what, cl_ulong& time) {
      return clGetEventProfilingInfo(entry.done->native(), what, sizeof time, &time, nullptr) == CL_SUCCESS;
    };
    cl_ulong queued = 0;
    cl_ulong started = 0;
    cl_ulong ended = 0;
    const bool is_timed = read(CL_PROFILING_COMMAND_QUEUED, queued) && read(CL_PROFILING_COMMAND_START, started) &&
                          read(CL_PROFILING_COMMAND_END, ended) && queued <= started && started <= ended;
    const nanoseconds delay(is_timed ? started - queued : 0);
    write(entry.fields + R"(,"pid":2,"tid":)" + std::to_string(entry.done->queue()) + R"(,"ts":)" +
          microseconds(entry.enqueued - start_ + delay) +
          (is_timed ? R"(,"ph":"X","dur":)" + microseconds(nanoseconds(ended - started)) : R"(,"ph":"i")"));
  }

  void close() {
    if (other_threads_were_killed()) return;
    const std::scoped_lock lock(guard_);
    if (file_ == nullptr) return;
    for (const running_command& entry : running_) write(entry);
    std::fputs("]\n", file_);
    const bool has_failed = std::ferror(file_) != 0;
    if (std::fclose(file_) != 0 || has_failed) complain(path_);
    file_ = nullptr;
  }

  const std::string path_;
  const host_clock::time_point start_ = host_clock::now();
  std::mutex guard_;
  std::FILE* file_;
  std::deque<running_command> running_;
};

}  // namespace

bool enabled() { return trace_file::only() != nullptr && !other_threads_were_killed(); }

void begin(const char* category, const char* name) {
  if (!enabled()) return;
  if (stretches.depth++ < stretches.names.size()) stretches.names.at(stretches.depth - 1) = name;
  trace_file::only()->add_on_this_thread(R"("ph":"B","cat":)" + json_text(category) + R"(,"name":)" + json_text(name));
}

void end() {
  if (!enabled()) return;
  --stretches.depth;
  trace_file::only()->add_on_this_thread(R"("ph":"E")");
}

void name_queue(queue_id queue, std::string_view device) {
  if (!enabled()) return;
  trace_file::only()->add(R"("ph":"M","name":"thread_name","pid":2,"tid":)" + std::to_string(queue) +
                          R"(,"args":{"name":)" + json_text(device) + "}");
}

command::command(const event_ptr& last, const char* transfer, cl_kernel kernel, std::size_t amount)
    : last_(last), before_(last.get()), transfer_(transfer), kernel_(kernel), amount_(amount) {
  if (enabled()) enqueued_ = host_clock::now();
}

command::~command() {
  if (!enabled() || last_.get() == before_) return;
  const std::string fields =
      kernel_ != nullptr ? R"("cat":"kernel","name":)" + json_text(name_of_launch(kernel_)) + R"(,"args":{"kernel":)" +
                               json_text(name_of_kernel(kernel_)) + R"(,"work-items":)"
                         : R"("cat":"transfer","name":)" + json_text(transfer_) + R"(,"args":{"bytes":)";
  trace_file::only()->add_command(last_, enqueued_, fields + std::to_string(amount_) + "}");
}

}  // namespace volley::detail::timeline
