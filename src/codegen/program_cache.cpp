#include "codegen/program_cache.hpp"

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <map>

#include "codegen/program_source.hpp"
#include "codegen/user_source.hpp"
#include "runtime/environment.hpp"
#include "runtime/quirks.hpp"

namespace volley::detail {

namespace {

/// The programs for which a device lacks the resources. Two sources with one hash would only cost speed.
class refusals {
 public:
  using subject = std::pair<const device_facts*, std::size_t>;

  static refusals& all() {
    static auto& only = *new refusals;  // Continuations may enqueue during exit.
    return only;
  }

  void add(const subject& program, const error& why) {
    const std::scoped_lock lock(guard_);
    known_[program] = why;
    any_ = true;
  }

  /// Forgets the refusal unless it is heeded.
  error recall(const subject& program, bool heed) {
    if (!any_) return {};
    const std::scoped_lock lock(guard_);
    if (!heed) known_.erase(program);
    const auto found = known_.find(program);
    return found != known_.end() ? found->second : error();
  }

 private:
  std::mutex guard_;
  std::map<subject, error> known_;
  std::atomic<bool> any_ = false;
};

void dump(const recipe& description, const std::string& text, std::size_t hash) {
  const std::filesystem::path folder = environment_path("VOLLEY_DUMP");
  if (folder.empty()) return;
  std::error_code trouble;
  std::filesystem::create_directories(folder, trouble);
  if (!trouble) {
    const std::string primitive = std::filesystem::path(description.file()).begin()->string();
    std::ofstream file(folder / (primitive + "-" + std::to_string(hash) + ".cl"));
    if (!(file << text << std::flush)) trouble.assign(errno, std::generic_category());
  }
  // A folder that cannot be written must not fail the call.
  static std::atomic<bool> has_complained = false;
  if (trouble && !has_complained.exchange(true)) {
    std::fprintf(stderr, "volley: cannot write VOLLEY_DUMP to %s: %s\n", printable(folder).c_str(),
                 trouble.message().c_str());
  }
}

}  // namespace

void cached_program::refuse(const error& why) const { refusals::all().add({device_, source_hash_}, why); }

result<const cached_program*> program_cache::find(const recipe& description, const listing& found, bool heed_refusals) {
  std::unique_lock lock(guard_);
  cached_program& entry = programs_[found.key];
  lock.unlock();
  if (!entry.ready_) {
    const std::scoped_lock building(entry.building_);
    if (error failure = entry.ready_ ? error() : build(entry, description, found, heed_refusals)) return failure;
  }
  if (error refusal = refusals::all().recall({entry.device_, entry.source_hash_}, heed_refusals)) return refusal;
  return &entry;
}

error program_cache::build(cached_program& entry, const recipe& description, const listing& found, bool heed_refusals) {
  if (entry.mistake_) return entry.mistake_;
  const device_facts& device = context_->device();
  const result<program_source> source = source_of(description, found, device);
  if (!source) return source.error();
  const std::string text = source->generated + source->kernels;
  // Warnings would only reach the user's terminal, from some drivers, about code that the user never wrote.
  const std::string usual_options =
      std::string("-w") + (device.rounds_division_correctly ? " -cl-fp32-correctly-rounded-divide-sqrt" : "") +
      compiler_workarounds(device, description.file());
  const std::string options = usual_options + ' ' + description.options();
  entry.device_ = &device;
  entry.source_hash_ = std::hash<std::string>()(text + options);
  if (error refusal = refusals::all().recall({&device, entry.source_hash_}, heed_refusals)) return refusal;
  dump(description, text, entry.source_hash_);

  const keeping on_disk = found.has_user_source && source->generated.find("include") != std::string::npos
                              ? keeping::refused
                              : keeping::allowed;
  auto built = driver_program::build(*context_, text, options, on_disk);
  if (!built) built = driver_program::build(*context_, text, options, on_disk);
  if (built) {
    entry.built_ = *std::move(built);
    entry.ready_ = true;
    return {};
  }
  if (built.error() != errc::build_failure && built.error() != errc::out_of_resources) return built.error();
  // Logs have no common form, so the way to tell a mistake from a shortage is to build the user's part alone.
  if (built.error() == errc::build_failure && found.has_user_source) {
    const auto alone = driver_program::build(*context_, source->generated + source->probe, usual_options);
    if (alone.error() == errc::build_failure)
      return entry.mistake_ = quoting_its_line(alone.error(), source->generated);
  }
  const error refusal(errc::out_of_resources, built.error().message(), built.error().cl_status());
  entry.refuse(refusal);
  return refusal;
}

}  // namespace volley::detail
