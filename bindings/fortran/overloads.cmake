# Fortran 2008 needs a procedure for each operator, type and rank. This writes them from tables.

# Fortran's name, then M's.
set(unary_functions
    "operator(+)=uplus" "operator(-)=uminus" "operator(.not.)=not"
    abs=abs floor=floor ceiling=ceil aint=fix anint=round real=real aimag=imag conjg=conj
    sqrt=sqrt exp=exp log=log log10=log10 sin=sin cos=cos tan=tan asin=asin acos=acos atan=atan
    sinh=sinh cosh=cosh tanh=tanh asinh=asinh acosh=acosh atanh=atanh
    erf=erf erfc=erfc erfc_scaled=erfcx gamma=gamma)
set(real_functions
    "operator(<)=lt" "operator(<=)=le" "operator(>)=gt" "operator(>=)=ge"
    min=min max=max mod=rem modulo=mod atan2=atan2 hypot=hypot)
set(complex_functions
    "operator(+)=plus" "operator(-)=minus" "operator(*)=times" "operator(/)=rdivide"
    "operator(**)=power" "operator(==)=eq" "operator(/=)=ne")
set(logical_functions "operator(.and.)=and" "operator(.or.)=or" "operator(.neqv.)=xor")
set(reductions
    sum=REDUCE_SUM product=REDUCE_PRODUCT minval=REDUCE_MIN maxval=REDUCE_MAX any=REDUCE_ANY
    all=REDUCE_ALL blz_mean=REDUCE_MEAN)

# Fortran's type, then Blazer's.
set(real_types
    "real(real64)=BLZ_DOUBLE" "real(real32)=BLZ_SINGLE"
    "integer(int32)=BLZ_INT32" "integer(int64)=BLZ_INT64")
set(complex_types "complex(real64)=BLZ_COMPLEX_DOUBLE" "complex(real32)=BLZ_COMPLEX_SINGLE")
set(logical_types logical=BLZ_LOGICAL)
set(ranks "" "(:)" "(:,:)" "(:,:,:)" "(:,:,:,:)" "(:,:,:,:,:)" "(:,:,:,:,:,:)" "(:,:,:,:,:,:,:)")

macro(split row left right)
    string(REGEX REPLACE "=[^=]*$" "" ${left} "${row}")
    string(REGEX REPLACE "^.*=" "" ${right} "${row}")
endmacro()

# Adds a procedure to a generic name. The template reads the caller's variables.
macro(add_procedure generic template suffix)
    string(TOLOWER "${template}_${suffix}" procedure)
    file(READ ${CMAKE_CURRENT_LIST_DIR}/templates/${template}.f90.in body)
    string(CONFIGURE "${body}" body @ONLY)
    string(APPEND procedures "\n${body}")
    string(APPEND interfaces
           "  interface ${generic}\n    module procedure ${procedure}\n  end interface\n")
    list(APPEND exports "  public :: ${generic}\n")
endmacro()

macro(add_functions template)
    foreach(row ${ARGN})
        split("${row}" generic function)
        add_procedure("${generic}" ${template} ${function})
    endforeach()
endmacro()

# For two arrays, and for an array with a scalar of each type on either side.
macro(add_binary_functions functions)
    add_functions(binary ${${functions}})
    foreach(type ${ARGN})
        split("${type}" host_type element)
        foreach(row IN LISTS ${functions})
            split("${row}" generic function)
            add_procedure("${generic}" scalar_left ${function}_${element})
            add_procedure("${generic}" scalar_right ${function}_${element})
        endforeach()
    endforeach()
endmacro()

macro(add_transfers variant)
    foreach(type ${ARGN})
        split("${type}" host_type element)
        set(contiguous "")
        set(rank 0)
        foreach(bounds IN LISTS ranks)
            add_procedure("assignment(=)" upload${variant} ${element}_${rank})
            add_procedure("assignment(=)" download ${element}_${rank})
            add_procedure(blz_get get${variant} ${element}_${rank})
            set(contiguous ", contiguous")
            math(EXPR rank "${rank} + 1")
        endforeach()
    endforeach()
endmacro()

add_functions(unary ${unary_functions})
add_functions(reduction ${reductions})
add_binary_functions(real_functions ${real_types})
add_binary_functions(complex_functions ${real_types} ${complex_types})
add_binary_functions(logical_functions ${logical_types})
add_transfers("" ${real_types} ${complex_types})
add_transfers(_logical ${logical_types})

list(REMOVE_DUPLICATES exports)
list(JOIN exports "" exports)
configure_file(templates/overloads.f90.in overloads.f90 @ONLY)
file(GLOB templates templates/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${templates})
