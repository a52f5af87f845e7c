#include "named_arguments.h"

#include <octave/pt-eval.h>

#include <algorithm>
#include <cctype>
#include <cstring>
#include <string>
#include <vector>

namespace blazer {
namespace {

bool is_name_letter(char letter)
{
    return std::isalnum(static_cast<unsigned char>(letter)) || letter == '_';
}

// The name that an argument's text assigns to, or nothing.
std::string assigned_name(const std::string &text)
{
    std::string name(text.begin(), std::find_if_not(text.begin(), text.end(), is_name_letter));
    const size_t next = text.find_first_not_of(' ', name.size());

    if (next == std::string::npos || text[next] != '=' || text[next + 1] == '=')
        return "";
    return name;
}

bool is_option(const blz_m_function &function, const std::string &name)
{
    if (name == "like")
        return function.dispatch == BLZ_M_CONSTRUCTOR || std::strcmp(function.name, "cast") == 0 ||
               (function.help && std::strstr(function.help, "'like'"));
    return !name.empty() && function.help && strcasestr(function.help, ("'" + name + "'").c_str());
}

// In Width=Width the variable is the user's own.
bool reads_its_name(const std::string &text, const std::string &name)
{
    for (size_t at = text.find(name, name.size()); at != std::string::npos;
         at = text.find(name, at + 1)) {
        if (!is_name_letter(text[at - 1]) && !is_name_letter(text[at + name.size()]))
            return true;
    }
    return false;
}

} // namespace

// Texts are matched with values from the end, as an earlier c{:} is one text for many values.
octave_value_list with_names_spelt_out(octave::tree_evaluator &evaluator,
                                       const blz_m_function &function,
                                       const octave_value_list &args)
{
    const string_vector texts = args.name_tags();
    const octave_idx_type most = std::min(texts.numel(), args.length() - function.least_arguments);
    octave_idx_type count = 0;

    while (count < most && is_option(function, assigned_name(texts(texts.numel() - 1 - count))))
        count++;
    if (count == 0)
        return args;

    octave_value_list spelt = args.slice(0, args.length() - count);
    for (octave_idx_type left = count; left > 0; left--) {
        const std::string &text = texts(texts.numel() - left);
        const std::string name = assigned_name(text);
        spelt.append(ovl(name, args(args.length() - left)));
        if (!reads_its_name(text, name) && !evaluator.is_global(name))
            evaluator.clear_variable(name);
    }
    return spelt;
}

} // namespace blazer
