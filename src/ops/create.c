/* Arrays from the host, and generated ones. */
#include "ops/make.h"
#include "ops/recursive.h"
#include "ops/unchecked.h"
#include "schedule/schedule.h"

#include <string.h>

static const blz_shape one_by_one = {2, {1, 1}};

static blz_array *make_scalar_node(blz_scope *s, blz_type type, const blz_scalar_detail *scalar)
{
    return blz_make_node(s, &(blz_node_spec){.kind = BLZ_NODE_SCALAR,
                                             .type = type,
                                             .shape = &one_by_one,
                                             .detail = scalar,
                                             .detail_size = sizeof *scalar});
}

blz_array *blz_make_scalar(blz_scope *s, blz_type type, double value)
{
    const blz_scalar_detail scalar = {{blz_number_from_double(blz_real_type(type), value)}};

    return make_scalar_node(s, type, &scalar);
}

blz_array *blz_make_integer(blz_scope *s, int64_t value)
{
    return make_scalar_node(s, BLZ_INT64, &(blz_scalar_detail){{{.i64 = value}}});
}

blz_array *blz_make_filled(blz_scope *s, blz_type type, const blz_shape *shape, double value)
{
    return blz_make_expanded(s, blz_make_scalar(s, type, value), shape);
}

blz_array *blz_make_iota(blz_scope *s, blz_type type, const blz_shape *shape)
{
    return blz_make_node(s, &(blz_node_spec){.kind = BLZ_NODE_IOTA, .type = type, .shape = shape});
}

/* Gives up the reference to the buffer. */
static blz_array *make_stored(blz_scope *s, blz_type type, const blz_shape *shape,
                              blz_buffer *buffer)
{
    blz_array *node = blz_make_node(
        s,
        &(blz_node_spec){.kind = BLZ_NODE_BUFFER, .type = type, .shape = shape, .buffer = buffer});

    blz_buffer_release(buffer);
    return node;
}

blz_status blz_create_buffer(blz_device *device, int64_t bytes, blz_buffer **out)
{
    blz_schedule_reclaim_if_due(device);

    const blz_status status = blz_buffer_create(device, bytes, out);
    if (status != BLZ_ERR_MEMORY)
        return status;
    blz_schedule_reclaim(device);
    return blz_buffer_create(device, bytes, out);
}

blz_array *blz_make_upload(blz_scope *s, blz_type type, const blz_shape *shape, const void *data)
{
    const int64_t numel = blz_shape_numel(shape);
    const int64_t bytes = numel * (int64_t)blz_type_size(type);
    blz_buffer *buffer = NULL;

    if (s->status != BLZ_OK)
        return NULL;
    if (numel > 0 && !data)
        return blz_scope_fail(s, BLZ_ERR_ARGUMENT, "the data to upload is NULL");
    if (numel == 1) {
        const size_t size = blz_type_size(blz_real_type(type));
        blz_scalar_detail scalar = {0};
        for (int part = 0; part < blz_part_count(type); part++)
            memcpy(&scalar.parts[part], (const char *)data + (size_t)part * size, size);
        return make_scalar_node(s, type, &scalar);
    }
    if (numel > 0 && blz_scope_check(s, blz_create_buffer(s->device, bytes, &buffer)))
        blz_scope_check(s, blz_buffer_upload(buffer, data, (size_t)bytes));
    return make_stored(s, type, shape, buffer);
}

static bool open_to_create(blz_scope *s, blz_device *device, blz_type type, int rank,
                           const int64_t *dims, blz_shape *shape)
{
    return blz_scope_open(s, device) && blz_scope_check(s, blz_check_type(type)) &&
           blz_scope_check(s, blz_shape_make(rank, dims, shape));
}

blz_status blz_upload(blz_device *device, blz_type type, int rank, const int64_t *dims,
                      const void *data, blz_array **out)
{
    blz_scope s;
    blz_shape shape;
    const bool open = open_to_create(&s, device, type, rank, dims, &shape);

    return blz_scope_close(&s, open ? blz_make_upload(&s, type, &shape, data) : NULL, out);
}

blz_status blz_scalar(blz_device *device, double value, blz_array **out)
{
    return blz_upload(device, BLZ_DOUBLE, 0, NULL, &value, out);
}

static blz_array *make_foreign(blz_scope *s, blz_type type, const blz_shape *shape, void *memory,
                               blz_foreign foreign)
{
    const blz_block block = {memory, blz_shape_numel(shape) * (int64_t)blz_type_size(type)};
    const size_t alignment = blz_type_size(blz_real_type(type));
    blz_buffer *buffer;

    if (!memory || (uintptr_t)memory % alignment != 0)
        return blz_scope_fail(s, BLZ_ERR_ARGUMENT,
                              "blz_wrap: the memory is NULL, or not aligned to %zu bytes",
                              alignment);
    if (!blz_scope_check(s, blz_buffer_wrap(s->device, block, (blz_foreign){0}, &buffer)))
        return NULL;

    blz_array *node = make_stored(s, type, shape, blz_buffer_retain(buffer));
    if (node)
        buffer->foreign = foreign;
    blz_buffer_release(buffer);
    return node;
}

blz_status blz_wrap(blz_device *device, blz_type type, int rank, const int64_t *dims, void *memory,
                    blz_release_callback *release, void *context, blz_array **out)
{
    const blz_foreign foreign = {release, context};
    blz_scope s;
    blz_shape shape;

    BLZ_REQUIRE(out);
    const bool open = open_to_create(&s, device, type, rank, dims, &shape);
    return blz_scope_close(&s, open ? make_foreign(&s, type, &shape, memory, foreign) : NULL, out);
}

/* The buffer is shared. Foreign memory may not be aligned for a wider type, so it is copied. */
static blz_array *make_reinterpreted(blz_scope *s, blz_array *x, blz_type type)
{
    const int64_t size = (int64_t)blz_type_size(type);
    const blz_shape shape = {2, {blz_node_bytes(x) / size, 1}};
    blz_number parts[2];

    if (blz_node_bytes(x) % size != 0)
        return blz_scope_fail(
            s, BLZ_ERR_SIZE, "typecast: a %s %s array does not fill a whole number of %s values",
            blz_describe_node(x).text, blz_type_name(x->type), blz_type_name(type));
    if (x->kind == BLZ_NODE_SCALAR)
        return blz_scope_check(s, blz_read(x, parts)) ? blz_make_upload(s, type, &shape, parts)
                                                      : NULL;
    if (!blz_scope_check(s, blz_schedule_evaluate(s->device, 1, &x, false)))
        return NULL;
    if (x->buffer && x->buffer->is_foreign) {
        x = blz_make_copy(s, x);
        return x ? make_reinterpreted(s, x, type) : NULL;
    }
    return make_stored(s, type, &shape, x->buffer ? blz_buffer_retain(x->buffer) : NULL);
}

blz_status blz_reinterpret(blz_array *x, blz_type type, blz_array **out)
{
    blz_scope s;
    const bool open = blz_scope_open_on(&s, "typecast", 1, &x);

    return blz_scope_close(&s, open ? make_reinterpreted(&s, x, type) : NULL, out);
}

blz_status blz_fill(blz_device *device, blz_type type, int rank, const int64_t *dims, double value,
                    blz_array **out)
{
    blz_scope s;
    blz_shape shape;
    const bool open = open_to_create(&s, device, type, rank, dims, &shape);

    return blz_scope_close(&s, open ? blz_make_filled(&s, type, &shape, value) : NULL, out);
}

blz_status blz_range(blz_device *device, double start, double step, int64_t count, blz_array **out)
{
    const int64_t dims[] = {1, count};
    blz_array *range = NULL;
    blz_scope s;
    blz_shape shape;

    if (open_to_create(&s, device, BLZ_DOUBLE, 2, dims, &shape)) {
        range = blz_make_iota(&s, BLZ_DOUBLE, &shape);
        range = blz_make_op(&s, BLZ_OP_MULTIPLY, range, blz_make_scalar(&s, BLZ_DOUBLE, step));
        range = blz_make_op(&s, BLZ_OP_ADD, range, blz_make_scalar(&s, BLZ_DOUBLE, start));
    }
    return blz_scope_close(&s, range, out);
}

blz_status blz_identity(blz_device *device, blz_type type, int64_t rows, int64_t columns,
                        blz_array **out)
{
    const int64_t dims[] = {rows, columns};
    blz_array *identity = NULL;
    blz_scope s;
    blz_shape shape;

    if (open_to_create(&s, device, type, 2, dims, &shape)) {
        blz_array *row = blz_make_iota(&s, BLZ_INT64, &(blz_shape){2, {rows, 1}});
        blz_array *column = blz_make_iota(&s, BLZ_INT64, &(blz_shape){2, {1, columns}});
        identity = blz_make_cast(&s, blz_make_op(&s, BLZ_OP_EQUAL, row, column), type);
    }
    return blz_scope_close(&s, identity, out);
}

/* Normals come in pairs, and take whole pairs from the stream. */
static blz_array *make_random(blz_scope *s, blz_distribution distribution, blz_type type,
                              const blz_shape *shape)
{
    blz_random_state *stream = &s->device->random;
    const uint64_t odd = distribution == BLZ_NORMAL;
    const blz_random_detail random = {(stream->position + odd) & ~odd, stream->seed,
                                      (uint16_t)stream->generator, (uint16_t)distribution};

    if (type != BLZ_DOUBLE && type != BLZ_SINGLE)
        return blz_scope_fail(s, BLZ_ERR_TYPE, "random values are double or single, not %s",
                              blz_type_name(type));
    if (distribution != BLZ_UNIFORM && distribution != BLZ_NORMAL)
        return blz_scope_fail(s, BLZ_ERR_ARGUMENT, "unknown distribution %d", (int)distribution);
    if (stream->generator == BLZ_MRG32K3A)
        return blz_make_recursive_random(s, distribution, type, shape);

    blz_array *node = blz_make_node(s, &(blz_node_spec){.kind = BLZ_NODE_RANDOM,
                                                        .type = type,
                                                        .shape = shape,
                                                        .detail = &random,
                                                        .detail_size = sizeof random});
    if (node && node->numel > 0)
        stream->position = (random.position + (uint64_t)node->numel + odd) & ~odd;
    return node;
}

blz_status blz_random(blz_device *device, blz_distribution distribution, blz_type type, int rank,
                      const int64_t *dims, blz_array **out)
{
    blz_scope s;
    blz_shape shape;
    const bool open = open_to_create(&s, device, type, rank, dims, &shape);

    return blz_scope_close(&s, open ? make_random(&s, distribution, type, &shape) : NULL, out);
}

blz_status blz_get_random_state(blz_device *device, blz_random_state *out)
{
    blz_scope s;

    BLZ_REQUIRE(out);
    if (blz_scope_open(&s, device))
        *out = s.device->random;
    return blz_scope_end(&s);
}

blz_status blz_set_random_state(blz_device *device, const blz_random_state *state)
{
    blz_scope s;

    BLZ_REQUIRE(state);
    if ((unsigned)state->generator > BLZ_MRG32K3A)
        return blz_fail(BLZ_ERR_ARGUMENT, "unknown generator %d", (int)state->generator);
    if (blz_scope_open(&s, device))
        s.device->random = *state;
    return blz_scope_end(&s);
}
