// A function of Blazer's that stands before Octave's function of the same name, if there is one.
#ifndef BLZ_OCTAVE_WRAPPER_H
#define BLZ_OCTAVE_WRAPPER_H

#include <octave/oct.h>

#include <octave/interpreter.h>
#include <octave/ov-builtin.h>

#include <string>
#include <vector>

namespace blazer {

// Where `which` says that Blazer's built-ins are from.
inline const char *const module_file = "__blazer__.oct";

// Derive from this, define `execute`, and install a new one. The interpreter then owns it, and it
// survives `clear all`.
class wrapper : public octave_builtin {
public:
    explicit wrapper(const std::string &name, const std::string &help = "");

    // Found only for arguments of these classes. Other calls, `which` and `nargin` never meet it.
    void install_as_method(octave::interpreter &interpreter,
                           const std::vector<std::string> &classes = {"gpuArray"});
    // Found for any arguments, unless a function file has the name.
    void install_as_built_in(octave::interpreter &interpreter);

    // A handle to a function file gives way only to what claims to be a method.
    bool is_legacy_method(const std::string &class_name) const override;
    std::string doc_string(const std::string &method) const override;
    std::string src_file_name() const override;

protected:
    bool replaces_built_in() const
    {
        return m_replaced.is_defined();
    }

    // What would be called without Blazer; undefined if nothing would.
    octave_value host_function(octave::interpreter &interpreter) const;
    octave_value_list run_host_function(octave::tree_evaluator &evaluator, int nargout,
                                        const octave_value_list &args) const;

private:
    octave_value m_replaced;
};

} // namespace blazer

#endif
