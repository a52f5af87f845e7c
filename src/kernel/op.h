/* What is known of each scalar operation: its row, and the type of its result. */
#ifndef BLZ_KERNEL_OP_H
#define BLZ_KERNEL_OP_H

#include "kernel/op_table.h"
#include "kernel/type.h"

#define BLZ_OP_ID(id, ...) BLZ_OP_##id,
typedef enum { BLZ_OPS(BLZ_OP_ID) BLZ_OP_COUNT } blz_op;

/* The real types that an expression takes, all operands alike, and what it gives. */
typedef enum {
    BLZ_SIGNATURE_ANY,
    BLZ_SIGNATURE_REAL,    /* double and single */
    BLZ_SIGNATURE_INTEGER, /* the integer types */
    BLZ_SIGNATURE_TRUTH,   /* logical */
    BLZ_SIGNATURE_EXACT,   /* uint64, for scalar/exact.h and scalar/whole.h */
    BLZ_SIGNATURE_TEST,    /* double and single, giving logical */
    BLZ_SIGNATURE_COMPARE, /* any, giving logical */
    BLZ_SIGNATURE_SELECT,  /* a logical, then two of any type */
    BLZ_SIGNATURE_DERIVED  /* none: the expression only describes the operation */
} blz_signature;

/* The result's type, given the operands' common type. */
typedef enum {
    BLZ_RULE_CHOICE,     /* that type */
    BLZ_RULE_ARITHMETIC, /* that type, but double for logical */
    BLZ_RULE_ROUNDING,   /* as arithmetic; integers pass through */
    BLZ_RULE_PART,       /* as arithmetic, but real */
    BLZ_RULE_FLOAT,      /* that type, but double for integers and logical */
    BLZ_RULE_MEASURE,    /* as float, but real */
    BLZ_RULE_FIRST,      /* the first operand's type, but double for logical */
    BLZ_RULE_PAIR,       /* complex, from two reals */
    BLZ_RULE_TEST,       /* logical */
    BLZ_RULE_COMPARE,    /* logical; integer types may differ */
    BLZ_RULE_LOGIC,      /* logical, as the operands become */
    BLZ_RULE_INTERNAL    /* chosen by the caller */
} blz_rule;

typedef enum {
    BLZ_DOMAIN_EVERYWHERE,
    BLZ_DOMAIN_FROM_ZERO,
    BLZ_DOMAIN_FROM_ONE,
    BLZ_DOMAIN_FROM_MINUS_ONE,
    BLZ_DOMAIN_WITHIN_ONE,
    BLZ_DOMAIN_REAL_POWER, /* a negative base needs a whole exponent */
    BLZ_DOMAIN_NOT_NAN,
    BLZ_DOMAIN_BEYOND_ONE,
    BLZ_DOMAIN_ZERO_TO_ONE,
    BLZ_DOMAIN_POSITIVE_GAMMA, /* or at a pole */
    BLZ_DOMAIN_COUNT,          /* whole and not negative */
    BLZ_DOMAIN_BOTH_FROM_ZERO,
    BLZ_DOMAIN_ODD_ROOT,  /* a negative number needs an odd degree */
    BLZ_DOMAIN_WHOLE,     /* within the integer type; or else below 2^64 in size */
    BLZ_DOMAIN_BITS,      /* as whole, but only a signed integer's may be negative */
    BLZ_DOMAIN_BIT_PLACE, /* as bits, and then the number of a bit */
    BLZ_DOMAIN_POLYGAMMA,
    BLZ_DOMAIN_BETA,
    BLZ_DOMAIN_BESSEL /* an order within BLZ_BESSEL_ORDERS, and an argument with a real result */
} blz_domain;

typedef struct {
    const char *name;
    int arity;
    blz_signature signature;
    blz_rule rule;
    blz_domain domain;
    int cost;
    const char *expression;
} blz_op_info;

/* On the scale of the table's costs: one element read or written, and one random value. */
enum { BLZ_MEMORY_COST = 2, BLZ_RANDOM_COST = 40 };

enum { BLZ_BESSEL_ORDERS = 10000 };

extern const blz_op_info blz_ops[BLZ_OP_COUNT];

bool blz_op_find(const char *name, blz_op *out);
/* Its name, or that of the M function that it serves; "" if it has neither. */
const char *blz_op_label(blz_op op);

/* For an operation whose rule is not internal; `b` repeats `a` for a unary one. */
blz_status blz_op_result_type(blz_op op, blz_type a, blz_type b, blz_type *out);

/* The error for a value outside the operation's domain. */
blz_status blz_op_domain_error(blz_op op);

#endif
