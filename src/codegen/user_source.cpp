#include "codegen/user_source.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <mutex>
#include <set>
#include <sstream>
#include <string_view>

#include <boost/algorithm/string/trim.hpp>

#include "codegen/type_names.hpp"

namespace volley::detail {

namespace {

bool is_word_character(char character) {
  const auto byte = static_cast<unsigned char>(character);
  return std::isalnum(byte) != 0 || character == '_' || byte >= 128;
}

bool is_identifier(std::string_view text) {
  return !text.empty() && std::isdigit(static_cast<unsigned char>(text[0])) == 0 &&
         std::ranges::all_of(text, is_word_character);
}

/// A word, a quoted text or a symbol, with the white space and comments before it.
struct token {
  std::string_view blank;
  std::string_view text;
};

std::size_t blank_length(std::string_view text) {
  std::size_t at = 0;
  while (true) {
    at = std::min(text.find_first_not_of(" \t\r\n\f\v", at), text.size());
    const std::string_view rest = text.substr(at);
    if (!rest.starts_with("//") && !rest.starts_with("/*")) return at;
    const std::string_view closer = rest[1] == '/' ? "\n" : "*/";
    const std::size_t end = rest.find(closer, 2);
    at += end == std::string_view::npos ? rest.size() : end + closer.size();
  }
}

std::size_t token_length(std::string_view text) {
  if (text.empty()) return 0;
  if (text.starts_with("->") || text.starts_with("::")) return 2;
  if (is_word_character(text[0])) {
    const bool is_number = std::isdigit(static_cast<unsigned char>(text[0])) != 0;
    const auto goes_on = [&](char next) { return is_word_character(next) || (is_number && next == '.'); };
    return static_cast<std::size_t>(std::ranges::find_if_not(text, goes_on) - text.begin());
  }
  if (text[0] != '"' && text[0] != '\'') return 1;
  std::size_t at = 1;
  while (at < text.size() && text[at] != text[0] && text[at] != '\n') at += text[at] == '\\' ? 2U : 1U;
  return at < text.size() && text[at] == text[0] ? at + 1 : 1;  // An apostrophe in skipped text opens nothing.
}

/// Ends with an empty token, so that every other has a successor.
std::vector<token> tokens_of(std::string_view text) {
  std::vector<token> tokens;
  while (tokens.empty() || !tokens.back().text.empty()) {
    const std::size_t blank = blank_length(text);
    const std::size_t length = token_length(text.substr(blank));
    tokens.push_back({text.substr(0, blank), text.substr(blank, length)});
    text.remove_prefix(blank + length);
  }
  return tokens;
}

/// The names before `(...) {` outside all brackets.
std::set<std::string_view> defined_functions(const std::vector<token>& tokens) {
  std::set<std::string_view> names;
  std::string_view candidate;
  int depth = 0;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const std::string_view text = tokens[at].text;
    const std::string_view before = at > 0 ? tokens[at - 1].text : "";
    if (depth == 0 && text == "(" && !before.starts_with("__")) candidate = before;
    if (depth == 0 && text == "{" && before == ")" && is_identifier(candidate)) names.insert(candidate);
    if (text == "(" || text == "{") ++depth;
    if (text == ")" || text == "}") --depth;
    if (depth == 0 && (text == ";" || text == "}" || text == "struct")) candidate = {};
  }
  return names;
}

/// The same tokens, less those of preprocessor directives.
std::vector<token> without_directives(const std::vector<token>& tokens) {
  std::vector<token> code;
  bool in_directive = false;
  std::string_view before;
  for (const token& each : tokens) {
    if (each.blank.find('\n') != std::string_view::npos && before != "\\") in_directive = false;
    in_directive = in_directive || each.text == "#";
    if (!in_directive || each.text.empty()) code.push_back(each);
    before = each.text;
  }
  return code;
}

/// The variables, types and enumerators that are declared outside all functions. Members keep their names, so a name
/// that is also one's is left out.
std::set<std::string_view> defined_objects(const std::vector<token>& tokens) {
  std::set<std::string_view> names;
  int depth = 0;
  bool in_enum = false;
  bool in_initializer = false;
  for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
    const std::string_view text = tokens[at].text;
    const std::string_view before = at > 0 ? tokens[at - 1].text : "";
    const std::string_view after = tokens[at + 1].text;
    const bool is_tag = after == "{" && (before == "struct" || before == "union" || before == "enum");
    const bool is_declarator = !in_initializer && before != "struct" && after.find_first_of(";=[,") == 0;
    const bool is_enumerator = in_enum && depth == 1 && (before == "{" || before == ",");
    if (is_identifier(text) && (is_enumerator || (depth == 0 && (is_tag || is_declarator)))) names.insert(text);
    if (text == "(" || text == "{" || text == "[") ++depth;
    if (text == ")" || text == "}" || text == "]") --depth;
    if (depth != 0) continue;
    in_enum = text == "enum" || before == "enum";
    in_initializer = text == "=" || (in_initializer && text != ";" && text != ",");
  }
  for (std::size_t at = 1; at < tokens.size(); ++at) {
    if (tokens[at - 1].text == "." || tokens[at - 1].text == "->") names.erase(tokens[at].text);
  }
  return names;
}

/// The last word of each part of `(int a, std::pair<int, int> b)`.
std::vector<std::string> parameter_names(std::string_view list) {
  std::vector<std::string> names;
  std::string_view last_word;
  int depth = 0;
  for (const token& each : tokens_of(list)) {
    if (depth == 1 && is_identifier(each.text)) last_word = each.text;
    if (depth == 1 && (each.text == "," || each.text == ")")) names.emplace_back(last_word);
    if (each.text == "(" || each.text == "<") ++depth;
    if (each.text == ")" || each.text == ">") --depth;
  }
  return names;
}

/// Whether the text ends inside a comment, which the next function's text could close.
bool ends_in_comment(std::string_view text) { return !tokens_of(std::string(text) + "\n;").back().blank.empty(); }

/// The text between directives that save and restore each macro that it changes.
std::string with_own_macros(const std::vector<token>& tokens, const std::string& text) {
  std::string before;
  std::string after;
  for (std::size_t at = 2; at < tokens.size(); ++at) {
    const std::string name(tokens[at].text);
    const bool changes = tokens[at - 1].text == "define" || tokens[at - 1].text == "undef";
    if (tokens[at - 2].text != "#" || !changes || !is_identifier(name)) continue;
    before += "#pragma push_macro(\"" + name + "\")\n";
    after += "#undef " + name + "\n#pragma pop_macro(\"" + name + "\")\n";
  }
  // A backslash at the text's end takes one line more.
  return before + text + (text.ends_with('}') ? "\n" : "\n\n") + after;
}

/// What `names` makes of a word, which may follow namespaces such as `a::b::`.
std::string translated(const renaming& changes, std::string_view namespaces, const std::string& word) {
  auto found = changes.names.find(std::string(namespaces) + word);
  if (found == changes.names.end()) found = changes.names.find(word);
  return found != changes.names.end() ? found->second : word;
}

const user_function& intern_function(user_function function) {
  struct registry {
    std::mutex guard;
    std::set<user_function> known;
  };
  static auto& all = *new registry;  // Programs' keys hold these addresses.
  const std::scoped_lock lock(all.guard);
  return *all.known.insert(std::move(function)).first;
}

signature with_body(signature declared, const user_function& definition, std::vector<term> captures) {
  declared.trace = [result = declared.result, &definition,
                    captures = std::move(captures)](std::span<const term> arguments) {
    std::vector<term> operands(arguments.begin(), arguments.end());
    operands.insert(operands.end(), captures.begin(), captures.end());
    auto made = make_node(op::call, *result, operands);
    made->definition = &definition;
    return term(std::move(made));
  };
  return declared;
}

/// NVIDIA's compiler ignores `#line`, and counts the lines of the whole source. Gives the place that others would name.
std::string place_by_directives(std::string_view log, std::string_view source) {
  constexpr std::string_view whole = "<kernel>:";
  constexpr std::string_view directive = "#line 1 \"";
  if (log.find(whole) == std::string_view::npos) return {};
  log.remove_prefix(log.find(whole) + whole.size());
  std::size_t number = 0;
  std::from_chars(log.data(), log.data() + log.size(), number);
  std::istringstream lines{std::string(source)};
  std::string name;
  std::size_t start = 0;
  std::string line;
  for (std::size_t read = 1; read < number && std::getline(lines, line); ++read) {
    if (!line.starts_with(directive)) continue;
    name = line.substr(directive.size(), line.size() - directive.size() - 1);
    start = read;
  }
  return name + ":" + std::to_string(number - start) + ": ";
}

}  // namespace

renamed_source rename(const user_function& function, const renaming& changes) {
  std::string_view source = function.source;
  if (source.starts_with("\xEF\xBB\xBF")) source.remove_prefix(3);  // Editors put a byte order mark on files.
  const std::vector<token> tokens = tokens_of(source);
  const std::vector<token> code = without_directives(tokens);
  const std::set<std::string_view> defined = defined_functions(code);
  const std::set<std::string_view> objects = function.is_block ? std::set<std::string_view>() : defined_objects(code);
  std::string text = "#line 1 \"" + function.name + "\"\n";
  std::string namespaces;
  int parentheses = 0;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const std::string word(tokens[at].text);
    const std::string_view before = at > 0 ? tokens[at - 1].text : "";
    const std::string_view after = at + 1 < tokens.size() ? tokens[at + 1].text : "";
    text += tokens[at].blank;
    // The preprocessor has put a block on one line. With a line for each statement, an error points at one.
    parentheses += (before == "(" ? 1 : 0) - (before == ")" ? 1 : 0);
    if (function.is_block && parentheses == 0 && (before == ";" || before == "{") && word != "}") text += '\n';
    if (before != "::") namespaces.clear();
    if (before == "." || before == "->") {
      text += changes.members.contains(word) ? unreserved(word) : word;
    } else if (after == "::") {
      // A block is also read as C++, where `float4` and the user's types need their namespaces.
      namespaces += word + "::";
      ++at;
    } else if (after == "(" && changes.calls.contains(word)) {
      text += changes.calls.at(word);
      ++at;
    } else if ((after == "(" && defined.contains(word)) || (objects.contains(word) && !changes.names.contains(word))) {
      text += changes.prefix + unreserved(word);
    } else {
      text += translated(changes, namespaces, word);
      if (changes.arrays.contains(word) && (before != "return" || after != ";")) text += ".e";
    }
  }
  const bool is_defined = function.is_block || defined.contains(function.name);
  // With directives, the text may have a way around double.
  const bool needs_double = code.size() == tokens.size() && std::ranges::count(code, "double", &token::text) != 0;
  return {with_own_macros(tokens, text), is_defined ? changes.prefix + unreserved(function.name) : function.name,
          needs_double,
          ends_in_comment(source) ? error(errc::build_failure, "the source of " + function.name + " ends in a comment")
                                  : error()};
}

error quoting_its_line(const error& failure, const std::string& source) {
  const std::string log = failure.message();
  const std::string places = place_by_directives(log, source) + log;
  const std::vector<token> tokens = tokens_of(places);
  for (std::size_t at = 0; at + 3 < tokens.size(); ++at) {
    const std::string name(tokens[at].text);
    std::size_t number = 0;
    const std::string_view digits = tokens[at + 2].text;
    std::from_chars(digits.data(), digits.data() + digits.size(), number);
    const std::size_t start = tokens[at + 1].text == ":" && number != 0 && name != "generated"
                                  ? source.find("#line 1 \"" + name + "\"\n")
                                  : std::string::npos;
    if (start == std::string::npos) continue;
    std::istringstream lines(source.substr(start));
    std::string line;
    for (std::size_t read = 0; read <= number && lines; ++read) std::getline(lines, line);
    return {errc::build_failure,
            "line " + std::to_string(number) + " of " + name + ", `" + boost::trim_copy(line) + "`: " + log,
            failure.cl_status()};
  }
  return failure;
}

term as_callable(const signature& function) {
  std::vector<term> operands;
  operands.reserve(function.parameters.size() + 1);
  for (const type* of : function.parameters) operands.push_back(parameter(*of));
  operands.push_back(function.trace(operands));
  return make_node(op::callable, *function.result, operands);
}

signature source_function(signature declared, const std::string& name, const std::string& source) {
  if (is_identifier(name)) return with_body(std::move(declared), intern_function({name, source, false, {}, {}}), {});
  const error failure(errc::invalid_argument, "make_function: \"" + name + "\" is not an identifier");
  declared.trace = [failed = failed_term(*declared.result, failure)](std::span<const term>) { return failed; };
  return declared;
}

signature block_function(signature declared, const char* name, const char* parameters, const char* body,
                         const char* capture_names, std::vector<term> captures) {
  user_function definition{name, body, true, parameter_names(parameters), parameter_names(capture_names)};
  definition.parameters.resize(declared.parameters.size());
  definition.captures.resize(captures.size());
  return with_body(std::move(declared), intern_function(std::move(definition)), std::move(captures));
}

}  // namespace volley::detail
