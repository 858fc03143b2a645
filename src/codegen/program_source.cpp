#include "codegen/program_source.hpp"

#include <algorithm>
#include <set>

#include "codegen/embedded.hpp"
#include "codegen/emitter.hpp"
#include "codegen/image_access.hpp"
#include "codegen/parameters.hpp"
#include "ir/tensor.hpp"
#include "runtime/status.hpp"

namespace volley::detail {

namespace {

constexpr std::string_view include_directive = "#include \"";

/// Drivers look for includes on disk, so they are resolved here; each file comes once.
void append_file(std::string& text, std::string_view path, std::set<std::string_view>& included) {
  if (!included.insert(path).second) return;
  const auto file = std::ranges::find(embedded_files(), path, &embedded_file::path);
  if (file == embedded_files().end()) {
    text += "#error no kernel file " + std::string(path) + "\n";
    return;
  }
  std::size_t number = 1;
  const auto locate = [&] { text += "#line " + std::to_string(number) + " \"" + std::string(path) + "\"\n"; };
  locate();
  for (std::string_view rest = file->text; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    ++number;
    if (line.starts_with(include_directive)) {
      const std::string_view named = line.substr(include_directive.size());
      append_file(text, named.substr(0, named.find('"')), included);
      locate();
    } else {
      (text += line) += '\n';
    }
  }
}

/// Appends lib/functions/TOPIC.cl for each built-in named `vl_TOPIC_...`.
void append_function_files(std::string& text, const emitter& code, std::set<std::string_view>& included) {
  for (const std::string_view name : code.builtins) {
    if (!name.starts_with("vl_")) continue;
    const std::string path = "lib/functions/" + std::string(name.substr(3, name.find('_', 3) - 3)) + ".cl";
    const auto file = std::ranges::find(embedded_files(), std::string_view(path), &embedded_file::path);
    if (file != embedded_files().end()) append_file(text, file->path, included);
  }
}

/// The kernel's parameters, and how their values reach the generated functions.
struct kernel_environment {
  std::string parameters;
  std::string prologue;
  std::string declared;
  std::string passed;

  void add(const std::string& type_name, const std::string& name) {
    declared += (declared.empty() ? "" : ", ") + ("VL_UNUSED " + type_name + " " + name);
    passed += (passed.empty() ? "" : ", ") + name;
  }

  void add_parameter(const std::string& declaration) {
    parameters += (parameters.empty() ? "" : ", ") + ("VL_UNUSED " + declaration);
  }
};

kernel_environment environment_of(const listing& found, const constant_table& table, emitter& code) {
  kernel_environment made;
  for_each_parameter(found, table, [&](parameter_role role, const node* leaf) {
    if (role == parameter_role::table) {
      made.add_parameter("const global uchar* restrict vl_table");
      return made.add("const global uchar*", "vl_table");
    }
    if (role == parameter_role::status) {
      made.add_parameter("global ulong* vl_status");
      return made.add("global ulong*", "vl_status");
    }
    const std::string& name = code.argument(*leaf);
    const std::string element = code.types(*leaf->of);
    const bool is_image = leaf->image != image_use::none;
    if (role == parameter_role::buffer && is_image) {
      made.add_parameter(image_type(*leaf) + " " + name + "_image");
      return made.add(image_type(*leaf), name + "_image");
    }
    if (role == parameter_role::buffer) return made.add_parameter("global " + element + "* " + name + "_base");
    if (role == parameter_role::offset) return made.add_parameter("ulong " + name + "_known");
    if (role == parameter_role::value) {
      made.add_parameter(element + " " + name);
      return made.add(element, name);
    }
    // The cell comes last of a leaf's parameters, and the prologue puts them together.
    const bool is_pointer = leaf->kind == op::pointer;
    const std::string type_name = is_image ? "ulong" : is_pointer ? "global " + element + "*" : element;
    const std::string offset = "vl_count(" + name + "_known, " + name + "_cell)";
    const std::string value = is_pointer && !is_image  ? name + "_base + (long)" + offset
                              : leaf->kind == op::cell ? "*" + name + "_cell"
                                                       : offset;
    made.add_parameter("const global " + (is_pointer ? "ulong" : element) + "* " + name + "_cell");
    made.prologue += "VL_UNUSED " + type_name + " const " + name + " = " + value + "; ";
    made.add(type_name, name);
  });
  for (const node* leaf : found.leaves()) {
    if (leaf->kind != op::shared) continue;
    made.prologue += "VL_UNUSED " + code.types(*leaf->of) + " " + code.argument(*leaf) + " = {0}; ";
    made.add(code.types(*leaf->of), code.argument(*leaf));
  }
  return made;
}

/// The elements that a port always reads, or always writes, at the position itself.
std::vector<const node*> streams_of(emitter& code, const recipe::port& port) {
  const bool stores = port.kind == recipe::role::output;
  std::vector<const node*> streams;
  for (const node* at : code.unconditional(*port.body)) {
    if (stores != (at->kind == op::assign)) continue;
    const node* element = stores ? at->operands[0].get() : at;
    if (element->is_stream() && element->operands[0]->operands.empty()) streams.push_back(element);
  }
  return streams;
}

/// Defines the function that moves `run` elements of a port at once. Streams go through a union with vector words.
void define_run(emitter& code, const recipe& description, const recipe::port& port, const std::string& name) {
  const bool stores = port.kind == recipe::role::output;
  const std::string run = std::to_string(description.run(port.section));
  emitter::node_names given{{description.index().get(), "(vl_first + vl_step)"}};
  if (stores) given.emplace(port.parameters()[1].get(), "vl_items[vl_step]");
  std::string before;
  std::string after;
  for (const node* stream : streams_of(code, port)) {
    const node& element = *stream;
    if (element.number == 0) continue;
    const std::size_t bytes = element.of->size * description.run(port.section);
    const std::string word = bytes >= 16 ? "uint4" : bytes == 8 ? "uint2" : code.types(unsigned_type(bytes));
    const std::string buffer = "vl_run" + std::to_string(given.size());
    const std::string moved =
        "(" + buffer + ", " + word + ", " + code.argument(*element.operands[0]) + " + vl_first);\n";
    before += "  VL_RUN(" + buffer + ", " + word + ", " + code.types(*element.of) + ", " + run + ");\n";
    (stores ? after : before) += (stores ? "  VL_WRITE_RUN" : "  VL_READ_RUN") + moved;
    given.emplace(&element, buffer + ".items[vl_step]");
  }
  const std::string loop = code.statements(port.body, given, "vl_items[vl_step] = ");
  code.functions += "VL_INLINE void " + name + "(VL_ENV, VL_UNUSED ulong vl_first, VL_UNUSED " +
                    (stores ? "const " : "") + code.types(*port.of) + "* vl_items) {\n" + before +
                    "  VL_UNROLL for (uint vl_step = 0; vl_step < " + run + "; ++vl_step) {\n" + loop + "  }\n" +
                    after + "}\n";
}

/// The pointer, if the port is a plain array of its own type.
const term* plain_array(const recipe::port& port) {
  const bool stores = port.body->kind == op::assign && port.body->operands[1] == port.parameters().back();
  const node& element = stores ? *port.body->operands[0] : *port.body;
  return element.is_stream() ? &element.operands.front() : nullptr;
}

std::string macro_of(const recipe::port& port) {
  return port.name + std::string(port.kind == recipe::role::input    ? "_load"
                                 : port.kind == recipe::role::output ? "_store"
                                                                     : "");
}

/// What the names of a port's functions start with.
std::string prefix_of(const recipe::port& port) {
  return port.section == 0 ? "vl_port_" : "vl_port" + std::to_string(port.section) + "_";
}

std::string probe_of(emitter& code, const recipe& description, const kernel_environment& shared) {
  std::string text =
      "kernel void vl_probe(" + shared.parameters + ", global uchar* vl_any) {\n  " + shared.prologue + "\n";
  const auto any = [&](const type& of) { return "*(global " + code.types(of) + "*)vl_any"; };
  for (const recipe::port& port : description.ports()) {
    if (!port.body) continue;
    text += (port.body->of == &void_type() ? "  " : "  " + any(*port.body->of) + " = ") + prefix_of(port) +
            macro_of(port) + "(VL_PASS";
    for (const term& parameter : port.parameters()) text += ", " + any(*parameter->of);
    text += ");\n";
  }
  return text + "}\n";
}

/// Defines a port's functions, and gives its macros.
std::string define_port(emitter& code, const recipe& description, const recipe::port& port) {
  const std::string name = port.name;
  std::string macros = port.section == 0 ? "typedef " + code.types(*port.of) + " " + name + "_t;\n"
                                         : "#define " + name + "_t " + code.types(*port.of) + "\n";
  if (port.body && port.body->kind == op::shared)
    return macros + "#define " + name + " " + code.argument(*port.body) + "\n";
  const auto add_macro = [&](const std::string& macro, std::size_t arity) {
    const std::string arguments = arity == 0 ? "" : arity == 1 ? "a" : "a, b";
    macros += "#define " + macro + "(" + arguments + ") " + prefix_of(port) + macro + "(VL_PASS" +
              (arity == 0 ? "" : ", ") + arguments + ")\n";
    return prefix_of(port) + macro;
  };
  if (port.kind == recipe::role::alias) return macros;
  const std::string macro = macro_of(port);
  const bool is_long = port.kind == recipe::role::function && port.body->has(has_loop);
  code.define(add_macro(macro, port.parameters().size()), port.parameters(), port.body,
              is_long ? "VL_LONG" : "VL_INLINE");
  if (macro == name) return macros;

  define_run(code, description, port, add_macro(macro + "_run", 2));
  macros += "#define " + name + "_streams(use)";
  for (const node* stream : streams_of(code, port)) macros += " use(" + code.argument(*stream->operands[0]) + ");";
  macros += "\n";
  if (const term* pointer = plain_array(port)) {
    const std::string body = code.statements(*pointer, {}, "return ");
    code.functions += "VL_INLINE global " + code.types(*port.of) + "* " + add_macro(name + "_data", 0) +
                      "(VL_ENV) {\n" + body + "}\n";
    macros += "#define " + name + "_is_array\n";
  }
  return macros;
}

void choose_wrapped_pairs(type_names& types, const recipe& description) {
  for (const recipe::port& port : description.ports()) types.wrap_arrays_in(*port.of);
  const auto note_users_types = [&](const node& at) {
    if (at.kind != op::call) return false;
    types.keep_arrays_bare_in(*at.of);
    for (const term& given : at.operands) types.keep_arrays_bare_in(*given->of);
    return false;
  };
  for (const recipe::port& port : description.ports()) {
    if (port.body && types.wraps_arrays()) contains(*port.body, note_users_types);
  }
}

/// Defines the functions behind `row_left` and `ENTER_ROWS`, and gives those macros.
std::string define_rows(emitter& code, const term& position, const std::vector<row_access>& rows) {
  if (rows.empty()) return {};
  std::string left = "ULONG_MAX";
  std::string enter;
  for (std::size_t which = 0; which < rows.size(); ++which) {
    const std::string name = "vl_row" + std::to_string(which);
    code.define(name + "_left", {&position, 1}, rows[which].left);
    code.define(name + "_shift", {&position, 1}, rows[which].shift);
    left.insert(0, "min(" + name + "_left(VL_PASS, i), (ulong)").append(")");
    enter += code.argument(*rows[which].pointer) + " += (long)" + name + "_shift(VL_PASS, i); ";
  }
  return "#define row_left(i) " + left + "\n#define ENTER_ROWS(i) " + enter + "(void)0\n";
}

/// Appends a section's copy of its file, between its macros and their ends.
void append_section(std::string& text, const recipe& description, std::size_t section, const std::string& macros,
                    std::set<std::string_view>& included) {
  const std::string all = macros + "#define OWN(name) name##_" + std::to_string(section) + "\n";
  text += all;
  append_file(text, description.section_file(section), included);
  included.erase(description.section_file(section));
  constexpr std::string_view directive = "#define ";
  for (std::size_t at = all.find(directive); at != std::string::npos; at = all.find(directive, at)) {
    at += directive.size();
    text += "#undef " + all.substr(at, all.find_first_of(" (\n", at) - at) + "\n";
  }
}

}  // namespace

bool includes(std::string_view file, std::string_view other) {
  const auto found = std::ranges::find(embedded_files(), file, &embedded_file::path);
  std::string_view text = found != embedded_files().end() ? found->text : "";
  for (std::size_t at = text.find(include_directive); at != std::string_view::npos; at = text.find(include_directive)) {
    text.remove_prefix(at + include_directive.size());
    const std::string_view named = text.substr(0, text.find('"'));
    if (named == other || includes(named, other)) return true;
  }
  return false;
}

result<program_source> source_of(const recipe& description, const listing& found, const device_facts& device) {
  const constant_table table = table_for(found, device);
  if (const std::size_t bytes = parameter_bytes(found, table); bytes > room_for_parameters(device)) {
    return error(errc::invalid_argument, "the ranges, views and futures take " + describe_bytes(bytes) +
                                             " of kernel arguments, and " + device.name + " has room for " +
                                             describe_bytes(room_for_parameters(device)) +
                                             ": make each view once, and outside the function");
  }
  emitter code(found, table, device.flushes_subnormals);
  choose_wrapped_pairs(code.types, description);
  const kernel_environment shared = environment_of(found, table, code);

  program_source made;
  std::vector<std::string> macros(description.sections() + 1);
  auto ports = description.ports();
  std::vector<row_access> rows;
  for (recipe::port& port : ports) {
    if (description.follows_rows() && port.body) port.body = along_rows(port.body, description.index(), rows);
    macros[port.section] += define_port(code, description, port);
  }
  macros[0] += define_rows(code, description.index(), rows);
  for (std::size_t section = macros.size() > 1 ? 1 : 0; section < macros.size(); ++section)
    macros[section] += "#define RUN " + std::to_string(description.run(section)) + "\n";
  for (const recipe::definition& each : description.definitions())
    macros[each.section] += "#define " + std::string(each.name) + " " + std::to_string(each.value) + "\n";
  if (code.failure) return code.failure;
  made.probe = probe_of(code, description, shared);
  if (code.types.uses_double() && !device.has_double)
    return error(errc::unsupported, device.name + " has no double: use float, and write constants as 0.5f");

  const auto is_wide_atomic = [](std::string_view name) {
    return name.starts_with("vl_atomic_") && name.ends_with("64");
  };
  if (!device.has_wide_atomics && std::ranges::any_of(code.builtins, is_wide_atomic))
    return error(errc::unsupported, device.name + " has no 64-bit atomics: use a 32-bit type");

  std::set<std::string_view> included;
  made.generated.insert(0, "// kernels/" + std::string(description.file()) + "\n");
  append_file(made.generated, "lib/prelude.cl", included);
  append_function_files(made.generated, code, included);
  if (code.types.uses_half()) append_file(made.generated, "lib/functions/half.cl", included);
  made.generated += "#line 1 \"generated\"\n" + code.types.declarations() + "#define VL_ENV " + shared.declared +
                    "\n#define VL_PASS " + shared.passed + "\n" + code.functions;
  made.kernels = macros[0] + "#define PARAMS " + shared.parameters + "\n#define BEGIN " + shared.prologue +
                 (description.is_guarded() ? "if (!chain_proceeds()) return" : "(void)0") +
                 "\n#define ENV VL_ENV\n#define env VL_PASS\n";
  std::string each_section;
  for (std::size_t section = 1; section < macros.size(); ++section) {
    append_section(made.kernels, description, section, macros[section], included);
    each_section += " use(" + std::to_string(section) + ")";
  }
  if (!each_section.empty()) made.kernels += "#define SECTIONS(use)" + each_section + "\n";
  append_file(made.kernels, description.file(), included);
  return made;
}

}  // namespace volley::detail
