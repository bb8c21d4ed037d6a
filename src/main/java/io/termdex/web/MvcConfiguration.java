package io.termdex.web;

import java.util.List;
import org.springframework.boot.convert.ApplicationConversionService;
import org.springframework.context.annotation.Configuration;
import org.springframework.format.FormatterRegistry;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** How parameters are bound and errors are answered, for every route. */
@Configuration(proxyBeanMethods = false)
class MvcConfiguration implements WebMvcConfigurer {
  @Override
  public void addInterceptors(InterceptorRegistry registry) {
    registry.addInterceptor(new StrictParameters()).excludePathPatterns("/v3/**", "/swagger-ui*");
  }

  @Override
  public void addFormatters(FormatterRegistry registry) {
    // Among these is the one that reads sort=count as Sort.COUNT.
    ApplicationConversionService.addApplicationConverters(registry);
    // Spring would split a lone value at its commas, and a source may hold commas.
    registry.addConverter(String.class, List.class, List::of);
  }

  @Override
  public void configureHandlerExceptionResolvers(List<HandlerExceptionResolver> resolvers) {
    resolvers.add(new ProblemResolver());
  }
}
