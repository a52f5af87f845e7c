/* MATLAB's functions that get a method besides the table's, since MATLAB has no way to give one to
 * every function. Each list ends in NULL. */
#ifndef BLZ_MATLAB_HOST_FUNCTIONS_H
#define BLZ_MATLAB_HOST_FUNCTIONS_H

#include <stddef.h>

/* clang-format off */

/* Graphics, text, files and time: these gather without a warning, and give the host's result. */
static const char *const quiet_names[] = {
    "area", "audioplayer", "audiowrite", "axis", "bar", "bar3", "barh", "caxis", "clim", "colormap",
    "compose", "contour", "contour3", "contourf", "errorbar", "fill", "fill3", "heatmap",
    "histogram", "histogram2", "image", "imagesc", "imshow", "line", "loglog", "mesh", "meshc",
    "meshz", "patch", "pause", "pcolor", "pie", "plot", "plot3", "polarplot", "quiver", "quiver3",
    "rng", "scatter", "scatter3", "semilogx", "semilogy", "slice", "sound", "soundsc", "spy",
    "stairs", "stem", "stem3", "streamline", "string", "surf", "surface", "surfc", "surfl", "text",
    "trimesh", "triplot", "trisurf", "waterfall", "writematrix", "xlim", "ylim", "zlim", NULL};

/* These compute arrays: they are announced, and their results go back to the device. */
static const char *const announced_names[] = {
    "besselh", "besseli", "besselj", "besselk", "bessely", "cdf2rdf", "condeig", "contourc",
    "convhull", "convhulln", "delaunay", "delaunayn", "dsearchn", "ellipke", "expint", "griddata",
    "griddatan", "ichol", "ilu", "isosurface", "ldl", "lscov", "lsqminnorm", "makima", "ordeig",
    "ordqz", "perms", "polyeig", "qrdelete", "qrinsert", "qrupdate", "residue", "smooth3",
    "smoothdata", "subspace", "svds", "uniquetol", NULL};

/* MATLAB has these for host values, where Octave does not. They become methods alone. */
static const char *const base_names[] = {
    "height", "isgpuarray", "isUnderlyingType", "mustBeUnderlyingType", "underlyingType", "width",
    NULL};

/* clang-format on */

#endif
