# learning_bnlearn.R TABLE FROM TO ... -> bnlearn's times and graphs as one JSON line.
#
# Each time is the median of five runs, in milliseconds, without reading. The pairs are the graph to fit.

suppressMessages(library(bnlearn))

args <- commandArgs(trailingOnly = TRUE)
data <- read.csv(args[1], colClasses = "factor", check.names = FALSE)
given <- empty.graph(names(data))
arcs(given) <- matrix(args[-1], ncol = 2, byrow = TRUE)

measure <- function(name, job) {
  times <- numeric(5)
  for (run in seq_along(times)) {
    gc()
    start <- Sys.time()
    result <- suppressWarnings(job())
    times[run] <- 1000 * as.numeric(Sys.time() - start, units = "secs")
  }
  edges <- paste(sprintf('["%s", "%s"]', arcs(result)[, 1], arcs(result)[, 2]), collapse = ", ")
  sprintf('"%s": {"ms": %f, "edges": [%s]}', name, median(times), edges)
}

cat("{", paste(
  measure("hill-climbing", function() hc(data, score = "bic")),
  measure("pc", function() pc.stable(data, test = "mi", alpha = 0.05)),
  measure("chow-liu", function() chow.liu(data)),
  measure("fit", function() bn.fit(given, data, method = "mle")),
  sep = ", "
), "}\n")
