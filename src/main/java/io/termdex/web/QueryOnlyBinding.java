package io.termdex.web;

import org.springframework.web.bind.WebDataBinder;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.InitBinder;
import org.springframework.web.servlet.support.ExtendedServletRequestDataBinder;

/** Left alone, Spring takes a header such as {@code Charset} for the parameter of that name. */
@ControllerAdvice
final class QueryOnlyBinding {
  @InitBinder
  void ignoreHeaders(WebDataBinder binder) {
    if (binder instanceof ExtendedServletRequestDataBinder request) {
      request.setHeaderPredicate(header -> false);
    }
  }
}
