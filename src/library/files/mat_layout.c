#include "library/files/mat_layout.h"

#include "base/error.h"
#include "base/numbers.h"
#include "library/files/matio.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

enum { HEADER_BYTES = 128, VERSION_AT = 124, TAG_BYTES = 8, FLAGS_AT = 16, CHUNK_BYTES = 1 << 14 };
enum {
    LEADING_BYTES = 1024
}; /* holds a variable's flags, sizes and name, and the tag after them */

typedef struct {
    uint32_t type;
    int64_t bytes; /* of its data */
    int64_t span;  /* with the tag and any padding */
} element;

static uint32_t word_at(const blz_mat_layout *layout, const unsigned char *bytes)
{
    uint32_t word;

    memcpy(&word, bytes, sizeof word);
    return layout->is_swapped ? __builtin_bswap32(word) : word;
}

/* Up to four bytes of data may share the tag's place. */
static element element_at(const blz_mat_layout *layout, const unsigned char *tag)
{
    const uint32_t first = word_at(layout, tag);
    const int64_t bytes = word_at(layout, tag + sizeof first);

    if (first >> 16)
        return (element){first & UINT16_MAX, first >> 16, TAG_BYTES};
    return (element){first, bytes, TAG_BYTES + blz_divide_up(bytes, TAG_BYTES) * TAG_BYTES};
}

static bool read_at(const blz_mat_layout *layout, int64_t position, void *bytes, int64_t count)
{
    return fseeko(layout->stream, position, SEEK_SET) == 0 &&
           fread(bytes, 1, (size_t)count, layout->stream) == (size_t)count;
}

blz_status blz_mat_fail_damaged(const char *file, const char *detail)
{
    return blz_fail(BLZ_ERR_ARGUMENT, "the MAT file '%s' is truncated or damaged%s%s", file,
                    detail ? ": " : "", detail ? detail : "");
}

/* Variables are not padded. */
blz_status blz_mat_layout_advance(blz_mat_layout *layout)
{
    unsigned char tag[TAG_BYTES];

    layout->start = layout->end;
    if (!read_at(layout, layout->start, tag, TAG_BYTES))
        return blz_mat_fail_damaged(layout->name, "it ends inside a variable");

    const element variable = element_at(layout, tag);
    if (variable.type != MAT_T_MATRIX && variable.type != MAT_T_COMPRESSED)
        return blz_mat_fail_damaged(layout->name, "it has something that is no variable");
    layout->is_compressed = variable.type == MAT_T_COMPRESSED;
    layout->end += TAG_BYTES + variable.bytes;
    if (layout->end > layout->size)
        return blz_mat_fail_damaged(layout->name, "it ends inside a variable");
    return BLZ_OK;
}

static blz_status read_header(blz_mat_layout *layout)
{
    static const char opening[] = "MATLAB ";
    unsigned char header[HEADER_BYTES] = {0};
    uint16_t fields[2]; /* the version, and two letters that show the byte order */
    const bool is_whole = read_at(layout, 0, header, HEADER_BYTES);

    memcpy(fields, header + VERSION_AT, sizeof fields);
    layout->is_swapped = fields[1] == ('I' << 8 | 'M');
    const int version = layout->is_swapped ? __builtin_bswap16(fields[0]) : fields[0];
    layout->version = version == MAT_FT_MAT73 ? BLZ_MAT_7_3 : BLZ_MAT_5;

    if (!is_whole &&
        memcmp(header, opening, (size_t)blz_min(layout->size, sizeof opening - 1)) == 0)
        return blz_mat_fail_damaged(layout->name, "it ends inside its header");
    if ((!layout->is_swapped && fields[1] != ('M' << 8 | 'I')) ||
        (version != MAT_FT_MAT5 && version != MAT_FT_MAT73))
        return blz_fail(BLZ_ERR_ARGUMENT,
                        "'%s' is no MAT file of version 5 to 7.3; Octave writes one with save -v7",
                        layout->name);
    return BLZ_OK;
}

/* Opening a pipe would wait for its writer. */
blz_status blz_mat_layout_open(blz_mat_layout *layout, const char *file)
{
    struct stat facts;

    *layout = (blz_mat_layout){.name = file, .end = HEADER_BYTES};
    if (stat(file, &facts) == 0 && !S_ISREG(facts.st_mode))
        return blz_fail(BLZ_ERR_ARGUMENT, "'%s' is no ordinary file", file);
    layout->stream = fopen(file, "rbe");
    if (!layout->stream || fstat(fileno(layout->stream), &facts) != 0)
        return blz_fail(BLZ_ERR_ARGUMENT, "cannot open '%s': %s", file, strerror(errno));
    layout->size = facts.st_size;

    BLZ_TRY(read_header(layout));
    for (; layout->version == BLZ_MAT_5 && layout->end < layout->size; layout->element_count++)
        BLZ_TRY(blz_mat_layout_advance(layout));
    layout->end = HEADER_BYTES;
    return BLZ_OK;
}

void blz_mat_layout_close(blz_mat_layout *layout)
{
    if (layout->stream)
        fclose(layout->stream);
    layout->stream = NULL;
}

/* Keeps the leading bytes, and gives the length; -1 if the stream is unsound. */
static int64_t unpack(const blz_mat_layout *layout, bool is_whole, unsigned char *leading)
{
    unsigned char packed[CHUNK_BYTES];
    unsigned char unpacked[CHUNK_BYTES];
    z_stream stream = {.next_out = leading, .avail_out = LEADING_BYTES};
    int64_t position = layout->start + TAG_BYTES;
    int result = blz_matio.inflateInit_(&stream, ZLIB_VERSION, sizeof stream);

    while (result == Z_OK && (is_whole || stream.avail_out > 0)) {
        if (stream.avail_in == 0 && position < layout->end) {
            stream.next_in = packed;
            stream.avail_in = (uInt)blz_min(CHUNK_BYTES, layout->end - position);
            if (!read_at(layout, position, packed, stream.avail_in))
                break;
            position += stream.avail_in;
        }
        if (stream.avail_out == 0) {
            stream.next_out = unpacked;
            stream.avail_out = CHUNK_BYTES;
        }
        result = blz_matio.inflate(&stream, Z_NO_FLUSH);
    }
    blz_matio.inflateEnd(&stream);
    return result == Z_STREAM_END || (result == Z_OK && !is_whole) ? (int64_t)stream.total_out : -1;
}

/* Likewise for any variable. Unless it is read whole, a compressed one may be longer. */
static int64_t read_leading(const blz_mat_layout *layout, bool is_whole, unsigned char *leading)
{
    const int64_t length = layout->end - layout->start;

    if (layout->is_compressed)
        return unpack(layout, is_whole, leading);
    return read_at(layout, layout->start, leading, blz_min(length, LEADING_BYTES)) ? length : -1;
}

/* They follow the variable's tag, and its flags, sizes and name. 0 if they are not to be found. */
static int64_t find_values(const blz_mat_layout *layout, const unsigned char *leading,
                           int64_t length)
{
    int64_t position = TAG_BYTES;

    for (int skipped = 0; skipped < 3; skipped++) {
        position += element_at(layout, leading + position).span;
        if (position + TAG_BYTES > blz_min(length, LEADING_BYTES))
            return 0;
    }
    return position;
}

blz_status blz_mat_check_variable(const blz_mat_layout *layout, int64_t numel)
{
    unsigned char leading[LEADING_BYTES] = {0};
    const int64_t length = read_leading(layout, true, leading);

    if (length < 0)
        return blz_mat_fail_damaged(layout->name, "a variable cannot be unpacked");

    const int64_t position = find_values(layout, leading, length);
    const element values = element_at(layout, leading + position);
    const int64_t size = (int64_t)blz_matio.Mat_SizeOf(values.type);
    const int64_t parts = word_at(layout, leading + FLAGS_AT) & MAT_F_COMPLEX ? 2 : 1;
    if (numel > 0 && (position == 0 || size == 0 || values.bytes != numel * size ||
                      position + parts * values.bytes > length))
        return blz_mat_fail_damaged(layout->name, "a variable's values do not match its size");
    return BLZ_OK;
}

bool blz_mat_starts_with_rows(const blz_mat_layout *layout)
{
    unsigned char leading[LEADING_BYTES] = {0};
    const int64_t position = find_values(layout, leading, read_leading(layout, false, leading));

    return position > 0 && element_at(layout, leading + position).type == MAT_T_INT32;
}
