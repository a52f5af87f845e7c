#include "graph/intern.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_BUCKET_COUNT = 1024 };

static blz_array **bucket_of(const blz_graph *graph, uint64_t hash)
{
    return &graph->buckets[hash & (uint64_t)(graph->bucket_count - 1)];
}

static void link_into(const blz_graph *graph, blz_array *node)
{
    blz_array **bucket = bucket_of(graph, node->hash);

    node->next = *bucket;
    *bucket = node;
}

static blz_status grow(blz_graph *graph)
{
    const int64_t old_count = graph->bucket_count;
    const int64_t count = old_count ? 2 * old_count : FIRST_BUCKET_COUNT;
    blz_array **old = graph->buckets;
    blz_array **buckets = calloc((size_t)count, sizeof(blz_array *));

    if (!buckets)
        return blz_fail_host_memory();
    graph->buckets = buckets;
    graph->bucket_count = count;
    for (int64_t i = 0; i < old_count; i++) {
        while (old[i]) {
            blz_array *node = old[i];
            old[i] = node->next;
            link_into(graph, node);
        }
    }
    free(old);
    return BLZ_OK;
}

blz_status blz_intern_reserve(blz_device *device)
{
    if (!device->graph) {
        device->graph = calloc(1, sizeof *device->graph);
        if (!device->graph)
            return blz_fail_host_memory();
        blz_link_init(&device->graph->pending);
    }
    return device->graph->node_count < device->graph->bucket_count ? BLZ_OK : grow(device->graph);
}

uint64_t blz_intern_hash(const blz_node_spec *spec)
{
    uint64_t hash = (uint64_t)spec->kind << 32 | (uint64_t)spec->type << 16 | spec->op;

    for (int i = 0; blz_spec_input(spec, i); i++)
        hash = blz_hash_word(hash, (uintptr_t)blz_spec_input(spec, i));
    for (int i = 0; i < spec->shape->rank; i++)
        hash = blz_hash_word(hash, (uint64_t)spec->shape->dims[i]);
    for (size_t at = 0; at < spec->detail_size; at += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, (const char *)spec->detail + at, sizeof word);
        hash = blz_hash_word(hash, word);
    }
    return hash;
}

static bool matches(const blz_array *node, const blz_node_spec *spec)
{
    for (int i = 0; i <= node->input_count; i++) {
        if (blz_node_input(node, i) != blz_spec_input(spec, i))
            return false;
    }
    return node->kind == spec->kind && node->type == spec->type && node->op == spec->op &&
           node->procedure == spec->procedure && node->rank == spec->shape->rank &&
           node->detail_size == spec->detail_size &&
           memcmp(node->dims, spec->shape->dims, (size_t)node->rank * sizeof(int64_t)) == 0 &&
           (node->detail_size == 0 || memcmp(node->detail, spec->detail, node->detail_size) == 0);
}

blz_array *blz_intern_find(const blz_device *device, const blz_node_spec *spec, uint64_t hash)
{
    for (blz_array *node = *bucket_of(device->graph, hash); node; node = node->next) {
        if (node->hash == hash && blz_array_exists(node) && matches(node, spec))
            return node;
    }
    return NULL;
}

void blz_intern_add(blz_array *node)
{
    link_into(node->device->graph, node);
    node->device->graph->node_count++;
}

void blz_intern_remove(blz_array *node)
{
    blz_array **place = bucket_of(node->device->graph, node->hash);

    while (*place != node)
        place = &(*place)->next;
    *place = node->next;
    node->device->graph->node_count--;
}
