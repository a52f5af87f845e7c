#include "placement.h"

#include "mlang/mlang.h"

#include <string_view>
#include <unordered_set>

namespace blazer {
namespace {

using names = std::unordered_set<std::string_view>;

// clang-format off

// Containers, evaluation, classes, variables and the caller's frame.
const names &sections_that_take_arrays()
{
    static const names sections = {
        "call-stack.cc", "debug.cc", "interpreter.cc", "load-path.cc", "load-save.cc",
        "oct-parse.yy", "ov-cell.cc", "ov-class.cc", "ov-classdef.cc", "ov-fcn-handle.cc",
        "ov-null-mat.cc", "ov-oncleanup.cc", "ov-struct.cc", "ov-typeinfo.cc", "ov-usr-fcn.cc",
        "pt-eval.cc", "variables.cc"};
    return sections;
}

const names &names_that_take_arrays()
{
    static const names functions = {
        // These keep a value, or pass it on.
        "celldisp", "cellfun", "cellindexmat", "common_size", "deal", "getfield", "guidata",
        "inputname", "inputParser", "loadobj", "nthargout", "odeset", "optimset", "parseparams",
        "saveobj", "setappdata", "setfield", "structfun", "subsasgn", "subsref", "substruct",
        "validateattributes",
        // The type answers these itself.
        "columns", "disp", "display", "fdisp", "fieldnames", "full", "is_dq_string", "is_sq_string",
        "isbool", "ischar", "iscolumn", "iscomplex", "isempty", "isfloat", "isinteger", "islogical",
        "ismatrix", "ismethod", "isnumeric", "isprop", "isreal", "isrow", "isscalar", "issparse",
        "issquare", "isstr", "isstring", "isvarname", "isvector", "length", "methods", "ndims",
        "numel", "nzmax", "rows", "size", "size_equal", "sizeof", "strcmp", "strcmpi", "strncmp",
        "strncmpi"};
    return functions;
}

// Text, files, graphics, time and the system.
const names &quiet_sections()
{
    static const names sections = {
        "audio", "gui", "help", "io", "java", "miscellaneous", "path", "pkg", "plot", "prefs",
        "profiler", "strings", "testfun", "time", "web", "dirfns.cc", "dlmread.cc", "error.cc",
        "file-io.cc", "graphics.cc", "hash.cc", "hex2num.cc", "input.cc", "ov-java.cc",
        "pr-flt-fmt.cc", "pr-output.cc", "regexp.cc", "strfind.cc", "strfns.cc", "syscalls.cc",
        "sysdep.cc", "time.cc", "toplev.cc", "utils.cc"};
    return sections;
}

const names &quiet_names()
{
    static const names functions = {
        "audioplayer", "audiowrite", "colormap", "etreeplot", "freqz_plot", "gplot", "im2frame",
        "image", "imagesc", "imshow", "iscolormap", "movie", "polyout", "rgbplot", "rng", "spy",
        "toc", "treeplot"};
    return functions;
}

// These compute arrays, though they are filed with quiet functions.
const names &announced_names()
{
    static const names functions = {
        "contourc", "isocaps", "isocolors", "isonormals", "isosurface", "lin2mu", "mu2lin", "peaks",
        "reducevolume", "smooth3", "stream2", "stream3", "surfnorm"};
    return functions;
}

// These draw when no output is asked for.
const names &drawing_names()
{
    static const names functions = {
        "freqz", "hist", "isosurface", "peaks", "periodogram", "surfnorm", "voronoi"};
    return functions;
}

// clang-format on

} // namespace

bool takes_gpu_arrays(const std::string &name, const std::string &section)
{
    const bool is_internal = name.compare(0, 2, "__") == 0;

    return is_internal || names_that_take_arrays().count(name) > 0 ||
           sections_that_take_arrays().count(section) > 0;
}

bool is_quiet(const std::string &name, const std::string &section, int nargout)
{
    if (nargout == 0 && drawing_names().count(name) > 0)
        return true;
    if (const blz_m_function *row = blz_m_find(name.c_str()))
        return !blz_m_is_fallback(row);
    return quiet_names().count(name) > 0 ||
           (quiet_sections().count(section) > 0 && announced_names().count(name) == 0);
}

} // namespace blazer
