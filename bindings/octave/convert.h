// Octave's values and errors, to and from the library's.
#ifndef BLZ_OCTAVE_CONVERT_H
#define BLZ_OCTAVE_CONVERT_H

#include "mlang/mlang.h"

#include <octave/oct.h>

#include <forward_list>
#include <string>
#include <vector>

namespace blazer {

// Raises the library's latest error, unless the status is BLZ_OK.
void check(blz_status status);

// The library's warnings wait until it has returned, since Octave may turn one into an exception.
void collect_warnings();
void issue_warnings();

// Describes values to the library. The descriptions live as long as this does.
class descriptions {
public:
    explicit descriptions(const octave_value_list &values);

    const blz_m_value *data() const
    {
        return m_values.data();
    }

private:
    blz_m_value describe(const octave_value &value, bool is_field);
    blz_m_value describe_numbers(const octave_value &value);
    blz_m_value describe_sparse(const octave_value &value);
    blz_m_value describe_struct(const octave_value &value);
    blz_m_value describe_cell(const octave_value &value);
    blz_m_value describe_handle(const octave_value &value);
    const int64_t *keep_dims(const dim_vector &dims);
    const char *keep_text(std::string text);

    std::vector<blz_m_value> m_values;
    std::vector<octave_value> m_expanded;
    std::forward_list<std::vector<int64_t>> m_dims;
    std::forward_list<blz_m_columns> m_columns;
    std::forward_list<std::string> m_texts;
    std::forward_list<std::vector<blz_m_value>> m_fields;
};

octave_value to_octave(const blz_m_value &value);
dim_vector to_dim_vector(int rank, const int64_t *dims);
octave_value download(blz_array *array);
// The whole of a distributed array, for which all workers must ask. Other values pass through.
octave_value collected(const octave_value &value);

// Each leaves alone what it does not apply to.
octave_value gathered(const octave_value &value);
octave_value_list gathered(const octave_value_list &values);
octave_value uploaded(const octave_value &value, blz_device *device);

} // namespace blazer

#endif
